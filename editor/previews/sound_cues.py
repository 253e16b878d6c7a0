"""Which sounds start on which frames of a preview."""

from editor.previews.picture import Flight, Picture
from editor.previews.preview import Preview
from editor.schema.kinds import Kind


def sound_cues(preview: Preview, picture: Picture, flight: Flight, index: int) -> set[tuple[int, str]]:
    """The frame and the ID of the firing sound, of the flight's own sounds, and of those of its animations."""
    obj = preview.obj
    tracks = picture.tracks(obj, flight, index) if picture.tracks else ()
    cues = {(event.frame, event.sound) for event in flight.events if event.sound}
    cues |= {(max(track.first_frame + after, 0), sound) for track in tracks for after, sound in track.sounds}
    if obj.kind is Kind.WEAPON:
        cues |= {(0, sound) for sound in obj.names("Report")[:1]}
    return cues
