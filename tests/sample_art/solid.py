"""A block of voxels to sculpt in. x runs forward, y to the left and z up; a cell is 34 voxels wide."""

import numpy as np

from editor.assets.model import assemble
from editor.assets.pal import from_rgb
from editor.assets.vxl import read_vxl
from tests.assets.writers import vxl_bytes


class Solid:
    """Each method adds a shape and returns the solid. The colour 0 carves."""

    def __init__(self, reach=26, top=30, bottom=0):
        self.corner = np.array([-reach, -reach, bottom])
        self.x, self.y, self.z = np.mgrid[-reach:reach, -reach:reach, bottom:top] + 0.5
        self.grid = np.zeros(self.x.shape, np.uint8)

    def fill(self, where, colour):
        self.grid[where] = colour
        return self

    def paint(self, where, colour):
        return self.fill(where & (self.grid > 0), colour)

    def box(self, x, y, z, colour, taper=(0, 0)):
        """`taper` draws the ends and the sides in by so much for each voxel of height."""
        ends, sides = ((self.z - z[0]) * slope for slope in taper)
        along = (x[0] + ends < self.x) & (self.x < x[1] - ends)
        across = (y[0] + sides < self.y) & (self.y < y[1] - sides)
        return self.fill(along & across & (z[0] < self.z) & (self.z < z[1]), colour)

    def rod(self, start, end, radius, colour):
        axis = np.subtract(end, start)
        offset = np.stack([self.x, self.y, self.z], axis=-1) - start
        share = offset @ axis / (axis @ axis)
        apart = np.linalg.norm(offset - share[..., None] * axis, axis=-1)
        return self.fill((share >= 0) & (share <= 1) & (apart <= radius), colour)

    def ball(self, centre, radii, colour):
        offset = (np.stack([self.x, self.y, self.z], axis=-1) - centre) / radii
        return self.fill((offset**2).sum(axis=-1) <= 1, colour)

    def mirror(self):
        """Copy the left half to the right."""
        half = self.grid.shape[1] // 2
        self.grid[:, :half] = self.grid[:, half:][:, ::-1]
        return self

    def vxl(self, colours):
        filled = np.argwhere(self.grid)
        low, high = filled.min(axis=0), filled.max(axis=0) + 1
        return vxl_bytes([(self.grid[tuple(map(slice, low, high))], self.corner + low)], colours)


def photograph(solids, colours, pose, zoom, size, centred=False):
    """RGBA pixels of the solids, smoothed, on a canvas whose middle is their origin or else their own middle."""
    fineness = 3
    model = assemble([(read_vxl(solid.vxl(colours), "solid"), None) for solid in solids])
    picture = model.picture(from_rgb(colours), pose, zoom * fineness)
    width, height = size[0] * fineness, size[1] * fineness
    left, top = (-picture.width // 2, -picture.height // 2) if centred else (picture.left, picture.top)
    rows, columns = np.nonzero(picture.pixels[..., 3])
    y, x = rows + top + height // 2, columns + left + width // 2
    inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    canvas = np.zeros((height, width, 4))
    canvas[y[inside], x[inside]] = picture.pixels[rows[inside], columns[inside]]
    smooth = canvas.reshape(size[1], fineness, size[0], fineness, 4).mean(axis=(1, 3))
    smooth[..., :3] *= 255 / np.maximum(smooth[..., 3:], 1)
    return smooth
