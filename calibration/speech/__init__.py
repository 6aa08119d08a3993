"""Builds the speech network from synthetic and real speech. Run `python -m calibration.speech --help`."""

from platformdirs import user_cache_path

WORK = user_cache_path("dealerassist-calibration") / "speech"

# The network learns from none of these. The thresholds are chosen on the first group, and measured on the second.
FOR_TUNING = (
    *("kokoro af_kore", "kokoro am_eric", "kokoro bf_alice", "kokoro bm_lewis", "kokoro hm_psi"),
    *("piper en_US-kristin-medium", "flite kal16"),
)
UNHEARD = (
    *("kokoro af_sarah", "kokoro af_nova", "kokoro am_liam", "kokoro am_onyx", "kokoro bf_lily", "kokoro bm_daniel"),
    *("kokoro hf_beta", "piper en_GB-cori-high"),
    # These speak more, so that half of the speech is not Kokoro's, from which the network learnt most.
    *("piper en_US-bryce-medium", "flite rms") * 3,
)
