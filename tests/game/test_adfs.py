"""The game on an ADFS disc, in a Master."""

import pytest

from hairpin import build_disc, verify_file
from hairpin.beeb.disc import disc_image, parse_image
from hairpin.beeb.disc.adfs import adfs_image
from hairpin.beeb.disc.images import decode_image
from support.front_end import (
    playing,
    saved_ghosts,
    saved_laps,
    trial_disc,
    with_laps,
)

pytestmark = pytest.mark.long


def on_adfs(image):
    return adfs_image(parse_image(image)[0], is_large=False)


def on_dfs(image):
    found = decode_image(image)
    assert found.kind == "ADFS" and not found.faults
    return disc_image(found.files._replace(tracks=80))


def test_it_saves_and_races_again_after_the_worst_race():
    game = trial_disc()
    with playing(game, "master", image=on_adfs(game.image)) as player:
        player.press("2", "RETURN")
        for lap in (9000, 8000):
            player.start()
            assert "Saved to the disc" in player.finish(lap=lap, ghost=bytes([lap >> 8]) * 512)
            played = on_dfs(player.bbc.disc())
            assert saved_laps(played) == {"Silverstone": lap}
            assert set(saved_ghosts(played)["Silverstone"]) == {lap >> 8}


def test_a_build_keeps_its_laps(tmp_path):
    path = build_disc("monza", folder=tmp_path, output="game.adf").path
    path.write_bytes(on_adfs(with_laps(on_dfs(path.read_bytes()), [9000])))
    assert verify_file(path).ok
    built = build_disc(["mugello", "monza"], folder=tmp_path, output=path)
    assert list(saved_laps(on_dfs(built.image)).values()) == [9000] and verify_file(path).ok
    assert not list(tmp_path.glob("*rescued*"))
