"""The sample mods, by what the File menu calls them."""

from editor.folders import SAMPLE_MOD, YR_SAMPLE_MOD

SAMPLES = {"the sample mod": SAMPLE_MOD, "the Yuri's Revenge sample": YR_SAMPLE_MOD}
