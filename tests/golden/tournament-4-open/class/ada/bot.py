import json
import sys

for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["moves"][0], "note": "The first."}), flush=True)
