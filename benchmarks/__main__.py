"""Times every feature through the command line, Python and the dashboard: python -m benchmarks"""

import subprocess
import sys

for name in ("features", "dashboard", "data_page", "monitor_page"):
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
