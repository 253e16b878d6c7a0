"""What the artwork viewer says under a picture."""

from editor.artwork.loading import Figure, Sprite
from editor.mod.model import GameObject
from editor.simulation.animation import Reel
from editor.wording import counted


def file_words(artwork: Sprite | Figure) -> str:
    archive, _, name = artwork.file.label.rpartition("/")
    words = f"{name} in {archive}" if archive else f"{name}, a loose file"
    if isinstance(artwork, Sprite):
        words += f", {counted(artwork.frame_count, 'frame')}{' with shadows' * artwork.has_shadows}"
    elif not artwork.model.faces:
        words += ", has no voxels" if artwork.layer is None else f", has no voxels at VoxelIndex={artwork.layer}"
    if artwork.paint.file is None:
        return f"{words}. {artwork.paint.name} was not found, so these are not the game's colours."
    return f"{words}."


def sequence_words(name: str, frames: range, sprite: Sprite) -> str:
    shown = f"frames {frames[0]} to {frames[-1]}" if frames[1:] else f"frame {frames[0]}"
    outside = frames[0] < 0 or frames[-1] >= sprite.frame_count
    return f"{name} shows {shown} at this facing.{' It runs outside the frames of the file.' * outside}"


def timing_words(anim: GameObject, reel: Reel, frames_per_second: float) -> str:
    playback, first, last = reel.playback, min(reel.frames), max(reel.frames)
    shown = f"frame {first}" if first == last else f"frames {first} to {last}"
    if playback.delay <= 0:
        return f"Stands still on {shown}: only a Rate from 1 to 900 moves it on."
    words = f"Plays {shown} at {frames_per_second / playback.delay:.3g} a second"
    if playback.last_frame is None:
        words += ", to and fro without end." if playback.ping_pong else ", looping without end."
    else:
        ticks = playback.last_frame - 1
        passes = f" in {playback.passes} passes" if playback.passes > 1 else ""
        after = f", then turns into {anim['Next']}" if anim["Next"] else ""
        words += f"{passes}. It lasts {ticks / frames_per_second:,.1f} s ({counted(ticks, 'game frame')}){after}."
    if first < 0 or last >= (playback.pictures or 0):
        words += " It runs outside the file, where there is nothing to draw."
        words += " End counts frames from Start." if playback.start > 0 else ""
    return words
