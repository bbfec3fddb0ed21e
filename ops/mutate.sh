#!/usr/bin/env bash
# Makes small faults, one at a time, and prints those that no test notices. Needs `pip install mutmut`.
#
#     ops/mutate.sh rules|audit [mutmut's arguments, such as '*.marking.*']
#
# A game's tables are built before any fault is made, so a fault in building them is printed even if it is tested.
set -euo pipefail
cd "$(dirname "$0")/.."
mutmut=$PWD/.venv/bin/mutmut

case "${1-}" in
rules)
    sources=(games/excelsior/{board,rules,words}.py games/wordmove/{board,letters,lexicon,marking,rules,state}.py)
    tests=(tests/games/*/test_rules.py tests/games/test_{counts,legal_moves,playthroughs,properties}.py tests/engine/test_types.py)
    ;;
audit)
    sources=(tournament/results/audit.py tournament/storage/records.py)
    tests=(tests/tournament/test_{audit,older_folders}.py -k "not memory and not true_folder")  # those take seconds
    ;;
*)
    echo "Say what to mutate: rules or audit." >&2
    exit 2
    ;;
esac

# mutmut looks for a package under src/, so it gets a copy of the tree that has one.
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r dictionaries docs openapi.yaml ops pyproject.toml tests "$copy"
cp -r service "$copy/src"
cd "$copy"

# Property tests are left out because each survivor would take a minute, and the wording of messages is not mutated.
cat >> pyproject.toml <<END
[tool.mutmut]
source_paths = ["src"]
also_copy = ["dictionaries", "docs", "openapi.yaml", "ops"]
only_mutate = [$(printf '"src/wordboard/%s", ' "${sources[@]}")]
pytest_add_cli_args_test_selection = ["-m", "not slow and not hypothesis", $(printf '"%s", ' "${tests[@]}")]
disable_mutation_types = ["string.wrap", "string.upper", "string.lower", "argument"]
END

"$mutmut" run "${@:2}" >&2
"$mutmut" results | awk '$2 == "survived" { sub(":", "", $1); print $1 }' | xargs -rn1 "$mutmut" show
