import json
import sys

for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["moves"][-1], "note": "The last."}), flush=True)
