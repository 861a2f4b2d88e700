"""Loads Tiled maps as engines do, and prints what each loader found as a line of JSON: load.py MAP..."""

import json
import sys
from pathlib import Path
from typing import Any

import pytiled_parser
import pytmx  # type: ignore[import-untyped]


def with_pytmx(path: Path) -> dict[str, Any]:
    tiled = pytmx.TiledMap(str(path))
    rows = tiled.get_layer_by_name("Collision").data
    solid = [[int(gid != 0 and tiled.get_tile_properties_by_gid(gid)["collides"]) for gid in row] for row in rows]
    return {"walls": solid, "things": len(tiled.get_layer_by_name("Things")), "rooms": len(tiled.get_layer_by_name("Rooms"))}


def with_pytiled_parser(path: Path) -> dict[str, Any]:
    tiled = pytiled_parser.parse_map(path)
    layers: dict[str, Any] = {layer.name: layer for layer in tiled.layers}
    shaped = {first + id for first, tiles in tiled.tilesets.items() for id, tile in (tiles.tiles or {}).items() if tile.objects}
    solid = [[int(gid in shaped) for gid in row] for row in layers["Collision"].data]
    return {"walls": solid, "things": len(layers["Things"].tiled_objects), "rooms": len(layers["Rooms"].tiled_objects)}


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        loaders = [with_pytiled_parser, with_pytmx] if path.suffix == ".tmx" else [with_pytiled_parser]
        for load in loaders:
            print(json.dumps(load(path)))
