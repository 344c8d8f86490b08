"""Calls from Python, Node and Rust, each beside a peer or the floor."""

import json
import shutil
from datetime import datetime
from functools import partial
from pathlib import Path

from parmana.crypto import verify_execution_trust_record_offline as theirs
from parmana.crypto import verify_parmana_release as their_release_check
from timing import HERE, NODE_24, RELEASE, Scale, interleave, make_records, output_of, print_ratio

from counterfoil import Verifier
from counterfoil import verify_execution_trust_record_offline as ours
from counterfoil import verify_parmana_release as our_release_check


def python_calls(folder: Path, scale: Scale) -> None:
    records, key_file = make_records(folder, "raw", scale.call_records)
    keys, texts = json.loads(key_file.read_text()), records.read_text().splitlines()
    dicts, verifier = [json.loads(text) for text in texts], Verifier(keys)
    candidates = {
        "peer text": lambda: all(theirs(json.loads(text), keys).valid for text in texts),
        "ours text": lambda: all(ours(text, keys).valid for text in texts),
        "peer dict": lambda: all(theirs(record, keys).valid for record in dicts),
        "ours dict": lambda: all(ours(record, keys).valid for record in dicts),
        "ours deep": lambda: all(verifier.verify(text).valid for text in texts),
        "ours many": lambda: all(verifier.verify_many(texts)),
    }
    seconds = interleave(scale.call_rounds, len(texts), candidates)
    seconds["peer deep"], seconds["peer many"] = seconds["peer text"], seconds["ours deep"]
    size = records.stat().st_size / len(texts) / 1000
    print_ratio(f"Python, from text ({size:.1f} KB)", "`parmana`", seconds, "text")
    print_ratio("Python, from a dict", "`parmana`", seconds, "dict")
    print_ratio("Python, a `Verifier`'s deep check, from text", "`parmana`, which checks less", seconds, "deep")
    print_ratio("The same by `verify_many`, which shares inversions", "One call each", seconds, "many")


def python_releases(folder: Path, scale: Scale) -> None:
    releases, key_file = make_records(folder, "release", scale.call_records)
    texts = releases.read_text().splitlines()
    dicts = [json.loads(text) for text in texts]
    first = dicts[0]["release"]
    endpoint = {
        "public_keys": json.loads(key_file.read_text()),
        "audience": first["audience"],
        "is_already_executed": lambda _: False,
        "now": datetime.fromisoformat(first["issuedAt"].replace("Z", "+00:00")),
    }
    peer_check, our_check = partial(their_release_check, **endpoint), partial(our_release_check, **endpoint)
    candidates = {
        "peer text": lambda: all(peer_check(json.loads(text)).valid for text in texts),
        "ours text": lambda: all(our_check(text).valid for text in texts),
        "peer dict": lambda: all(peer_check(body).valid for body in dicts),
        "ours dict": lambda: all(our_check(body).valid for body in dicts),
    }
    seconds = interleave(scale.call_rounds, len(texts), candidates)
    size = releases.stat().st_size / len(texts) / 1000
    print_ratio(f"Python, a release from text ({size:.1f} KB)", "`parmana`", seconds, "text")
    print_ratio("Python, a release from a dict", "`parmana`", seconds, "dict")


def node_calls(folder: Path, scale: Scale) -> None:
    for node, form, work in [("node", "raw", "Node"), (str(NODE_24), "hybrid", "Node, hybrid")]:
        if not shutil.which(node):
            print(f"| {work}: skipped, for want of {node} | | | | |")
            continue
        make_records(folder, form, scale.call_records)
        result = json.loads(output_of(node, HERE / "node-calls.mjs", folder, form, scale.call_rounds))
        peer = f"`node:crypto`, {result['version']}"
        print_ratio(f"{work}, from text", peer, result["seconds"], "text")
        print_ratio(f"{work}, from an object", peer, result["seconds"], "object")


def beside_floor(folder: Path, scale: Scale) -> None:
    for form in ("plain", "hybrid"):
        if form == "hybrid" and not NODE_24.exists():
            print(f"| Generation E, hybrid: skipped, for want of {NODE_24} | | | | |")
            continue
        records, keys = make_records(folder, form, scale.call_records)
        for depth in ("shallow", "deep"):
            work = folder / "work.json"
            output_of("node", HERE / "floor-work.mjs", records, depth, work)
            seconds = output_of(RELEASE / "examples/bench_floor", records, keys, work, depth, scale.call_rounds)
            print_ratio(f"Rust, generation E, {form}, {depth}", "The floor", json.loads(seconds), "floor")
