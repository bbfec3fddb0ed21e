"""live/: provisional standings, as a page and as JSON. It holds only counts and means, so it may be public."""

from dataclasses import asdict
from typing import Literal

from wordboard.tournament.folder import LIVE, Folder, write_json
from wordboard.tournament.history import timestamp
from wordboard.tournament.results import Results, standings
from wordboard.tournament.results.pages import render_page
from wordboard.wire.files import write_whole

State = Literal["running", "stopped", "open", "finished"]


def write(folder: Folder, results: Results, state: State) -> None:
    manifest, place = folder.manifest, folder.path / LIVE
    bots = standings.places(manifest, results)
    document = {
        "state": state,
        "updated": timestamp(),
        "commitment": manifest.commitment,
        "terms": asdict(manifest.terms),
        "deals": bots[0]["games"],
        "bots": [bot | {"played": len(results[bot["name"]])} for bot in bots],
        "withdrawn": sorted(manifest.withdrawn),
    }
    place.mkdir(exist_ok=True)
    write_whole(place / "index.html", render_page("live.html", **document))
    write_json(place / "provisional.json", document)
