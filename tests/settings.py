import gc
import os
import tempfile

gc.set_threshold(20_000)  # As the server does.

# A file rather than memory, so that threads and servers share it as they do in use.
_folder = tempfile.TemporaryDirectory(prefix="tablee-tests-")
os.environ["TABLEE_DATA_DIR"] = _folder.name
os.environ.setdefault("SECRET_KEY", "only-for-tests")
# No test may reach Discord. `tests.support.discord` turns it on, aimed at a stand-in.
os.environ["TABLEE_NO_DISCORD"] = "1"

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder.name}/test.sqlite3"}
    # The crash tests run real servers, which keep the real setting.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ALLOWED_HOSTS = ["*"]
WHITENOISE_AUTOREFRESH = True  # Or each test client would start by listing the static files.
