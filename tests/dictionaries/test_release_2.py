"""What release 2 stored still opens. It made every file in golden/lists-2 but the lists, which use each directive."""

import pytest

from tests.boards import GOLDEN, golden
from tests.command import wordboard
from wordboard import load_dictionary, load_game, read_move, read_position, write_position

STORED = GOLDEN / "lists-2"
RECORDS = sorted((STORED / "records").iterdir())


def test_every_record_replays_to_its_score_with_a_list_of_its_checksum():
    run = wordboard("verify", *RECORDS, "--dictionaries", STORED / "lists")
    assert run.returncode == 0, run.stdout + run.stderr
    assert len(run.stdout.splitlines()) == len(RECORDS) == 12


@pytest.mark.filterwarnings("ignore::UserWarning")  # of stems and phrases, which these lists hold on purpose
@pytest.mark.parametrize("id", [path.stem for path in RECORDS])
def test_a_state_plays_on_as_it_did(id):
    then, own = golden("lists-2/states")[id], next((STORED / "lists").glob(f"{id}.*"), None)
    game = load_game(golden(f"lists-2/records/{id}")["game"], load_dictionary(own) if own else id)
    after, _ = game.play(read_position(game, then["state"]), read_move(game, then["move"]))
    assert write_position(game, after).items() >= then["after"].items()
