"""Starting a tournament in a folder, or finding that the one there is the one that was asked for."""

import secrets
from dataclasses import asdict

from wordboard.core.chance import random_seed
from wordboard.core.errors import WordboardError, clip
from wordboard.dictionaries.bundled import BUNDLED_IDS
from wordboard.dictionaries.directives import RELEASE_1_ADVICE
from wordboard.tournament import seeds
from wordboard.tournament.folder import MANIFEST, Folder
from wordboard.tournament.manifest import Manifest, read_manifest
from wordboard.tournament.plan import Plan
from wordboard.tournament.settings import bad_setting
from wordboard.wire.files import read_json


def open_folder(plan: Plan) -> Folder:
    """Writes nothing."""
    path = plan.out / MANIFEST
    if not path.exists():
        return _start(plan)
    try:
        manifest = read_manifest(read_json(path))
    except WordboardError as error:
        state = "cannot be resumed" if error.code == "unknown_format" else "is damaged, so restore it"
        raise bad_setting(f"{path} {state}: {error.detail}") from None
    _check_terms(plan, manifest)
    return Folder(plan.out, manifest, _recall_master(plan, manifest))


def _start(plan: Plan) -> Folder:
    if any(not entry.name.startswith(".") for entry in plan.out.iterdir()):
        raise bad_setting(f"{plan.out} holds other files and no tournament; choose a new or empty folder.")
    master, salt = random_seed() if plan.master is None else plan.master, secrets.token_hex(16)
    return Folder(plan.out, Manifest(seeds.commitment(salt, master), salt, None, plan.terms), master)


def _check_terms(plan: Plan, manifest: Manifest) -> None:
    was, now = asdict(manifest.terms), asdict(plan.terms)
    if changed := [key for key in now if was[key] != now[key]]:
        changes = "; ".join(
            f"{key} was {clip(str(was[key]))}, and is now {clip(str(now[key]))}" for key in changed
        )
        read_otherwise = changed == ["dictionary_sha256"] and plan.terms.dictionary not in BUNDLED_IDS
        advice = f" {RELEASE_1_ADVICE}" if read_otherwise else ""
        raise bad_setting(f"{plan.out} holds another tournament: {changes}. Use another --out.{advice}")


def _recall_master(plan: Plan, manifest: Manifest) -> str:
    published = manifest.master_seed
    if published is not None and seeds.commitment(manifest.salt, published) != manifest.commitment:
        raise bad_setting(f"{plan.out / MANIFEST} is damaged, so restore it: {seeds.BROKEN_COMMITMENT}")
    master = published if plan.master is None else plan.master
    if master is None:
        hidden = seeds.hiding_place(manifest.commitment)
        if not hidden.exists():
            raise bad_setting(
                f"{plan.out} needs its master seed: give the same --seed or --seed-file, or restore {hidden}."
            )
        master = seeds.read_seed_file(hidden)
    if seeds.commitment(manifest.salt, master) != manifest.commitment:
        raise bad_setting(f"{plan.out} holds another tournament: the master seed differs. Use another --out.")
    return master
