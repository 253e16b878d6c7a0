"""Make the artwork and the string table of the Yuri's Revenge sample: `python -m tests.sample_art.make_yr`."""

from editor.folders import YR_SAMPLE_MOD
from editor.schema.kinds import TECHNOS, Kind
from editor.storage.opening import open_mod
from tests.assets.writers import csf_bytes, mix_bytes
from tests.sample_art.make import members

CAMEO_SIZE = (60, 48)
CELL_ZOOM = 60 / 48

if __name__ == "__main__":
    mod = open_mod(YR_SAMPLE_MOD)
    named = [obj for kind in (Kind.HOUSE, *TECHNOS) for obj in mod.objects(kind)]
    (YR_SAMPLE_MOD / "ra2md.csf").write_bytes(csf_bytes({obj["UIName"]: obj.title for obj in named}))
    sections = [*mod.art.names, *mod.names(Kind.VOXEL_ANIM)]
    used = {*sections, *(f"{name}TUR" for name in sections), *(obj["Cameo"] for obj in named if obj.kind in TECHNOS)}
    drawn = members(CAMEO_SIZE, CELL_ZOOM)
    files = {name: data for name, data in drawn.items() if name.endswith(".PAL") or name.partition(".")[0] in used}
    (YR_SAMPLE_MOD / "ecache01.mix").write_bytes(mix_bytes(files))
