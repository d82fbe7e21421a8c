"""Settings that every test shares."""

import atexit
import os
import shutil
import tempfile

from hypothesis import settings

# The tests already fill every core, so threads in the numerical libraries only contend.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["HAIRPIN_B2_PORT"] = "0"  # Leave alone any b2 that the developer has open
os.environ.pop("FORCE_COLOR", None)

os.environ["HAIRPIN_STATE"] = tempfile.mkdtemp(prefix="hairpin-state-")
atexit.register(shutil.rmtree, os.environ["HAIRPIN_STATE"], ignore_errors=True)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
