"""What the artwork viewer says under a picture."""

from editor.artwork.loading import Figure, Sprite
from editor.mod.model import GameObject
from editor.parameters.animation import animations_of
from editor.previews.animation_words import life_story
from editor.simulation.animation import Reel
from editor.simulation.animation_life import Start, play, seeded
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


def sequence_words(name: str, reel: Reel, sprite: Sprite, frames_per_second: float) -> str:
    first, last = reel.frames[0], reel.frames[-1]
    shown = f"frames {first} to {last}" if last > first else f"frame {first}"
    pace = f", at {frames_per_second / reel.delay:.3g} a second" if reel.delay > 0 else ", but stays on the first"
    outside = " It runs outside the frames of the file." * (first < 0 or last >= sprite.frame_count)
    return f"{name} shows {shown} at this facing{pace * (last > first)}.{outside}"


def timing_words(anim: GameObject, game_speed: int, frames_per_second: float) -> list[str]:
    animations = animations_of(anim.mod, anim.name, game_speed=game_speed)
    return list(life_story(animations, play(animations, Start(anim.name), seeded()), frames_per_second))
