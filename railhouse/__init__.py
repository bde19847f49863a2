"""An open analytics warehouse for railways."""

import os

# By default, idle threads of torch and XGBoost spin. Beside any other work that makes training ten times slower.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
