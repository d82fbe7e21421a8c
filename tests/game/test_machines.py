"""Booting, and getting the machine back from a race, on every model."""

import pytest

import hairpin
from hairpin.beeb.disc import BootOption, DiscFile, parse_image
from hairpin.beeb.disc.adfs import adfs_image, read_adfs
from hairpin.beeb.emulator.machine import SECOND
from hairpin.build.settings import BuildSettings
from hairpin.game.disc import DiscOptions, build_game_disc
from hairpin.game.menu import MAX_CIRCUITS, describe_circuit
from hairpin.game.records import read_times
from support.compiling import track_bytes
from support.emulators import EVERY_MODEL, booted
from support.fittings import Setup, fitted
from support.front_end import (
    FIRST_MENU,
    Player,
    check_every_program,
    circuit,
    playing,
    real_disc,
    saved_laps,
    stand_in_disc,
    two_circuit_disc,
    variations,
    with_files,
)

MOST_UNLIKE = {"b-tube", "master", "b-dfs090"}
MODELS = [pytest.param(m, marks=() if m in MOST_UNLIKE else pytest.mark.long) for m in EVERY_MODEL]


@pytest.mark.parametrize("model", MODELS)
def test_a_machine_comes_back_from_the_worst_race_and_saves_a_lap(model):
    with playing(two_circuit_disc(), model) as player:
        assert player.bbc.cycles < 5 * SECOND
        player.press("RETURN", "DOWN", "RETURN")
        player.start()
        track = track_bytes(circuit("kestrel-ridge"))
        assert bytes(player.read("TRACK_ADDRESS", len(track))) == track
        assert player.read("sessionIsMaster") == [0xFF if model == "master" else 0]

        screen = player.finish(place=4, lap=6543)
        assert "You finished 4th" in screen
        assert "Saved to the disc" in screen
        assert saved_laps(player.bbc.disc()) == {"Kestrel Ridge": 6543}
        assert not any(channel.audible for channel in player.bbc.sound())
        assert "Best lap 1:05.43" in player.press("RETURN")


@pytest.mark.long
@pytest.mark.parametrize("model", EVERY_MODEL)
def test_a_machine_runs_each_real_program_in_turn(model):
    game = real_disc()
    with playing(game, model) as player:
        check_every_program(player, game)


@pytest.mark.long
def test_a_disc_too_full_for_the_files_as_they_are_is_packed_and_races(tmp_path):
    """Hairpin 0.1.0 had room for this much beside one circuit."""
    options = DiscOptions(demo=True, disc_tracks=40, extra_files=(DiscFile("BIG", bytes(71_936)),))
    game = build_game_disc([circuit("silverstone")], options, BuildSettings(tmp_path))
    assert game.is_packed
    race, track = game.race.files["RACE"].data, track_bytes(circuit("silverstone"))
    with booted(game.image, junk=True) as bbc:
        player = Player(bbc, game)
        for start in (lambda: bbc.run_to(player.symbols["CallRace"]), lambda: player.start("5")):
            start()
            assert bytes(player.read("RACE_ADDRESS", len(race))) == race
            assert bytes(player.read("TRACK_ADDRESS", len(track))) == track
            bbc.run(2 * SECOND)
            bbc.press("ESCAPE")
            assert FIRST_MENU in player.wait()


@pytest.mark.long
def test_a_real_race_is_finished_and_its_best_lap_saved(tmp_path):
    track = circuit("kestrel-ridge")
    game = build_game_disc([track], DiscOptions(), BuildSettings(tmp_path))
    with playing(game) as player:
        player.press("RETURN", "RETURN", "DOWN", "DOWN", "DOWN", "DOWN", "LEFT")
        player.press("UP", "UP", "UP", "UP")
        player.start()
        player.write("sessionMode", bytes([player.symbols["MODE_DEMO"]]))  # The autopilot drives
        player.bbc.run_to(player.symbols["LoadMenu"], 200 * SECOND)
        player.write("sessionMode", bytes([player.symbols["MODE_RACE"]]))
        assert "You finished" in player.wait()
        assert sorted(player.read("sessionOrder", 20)) == list(range(20))
        lap = player.bbc.word(player.symbols["sessionBestLap"])
        assert 0.9 < lap / describe_circuit(track).ideal_lap < 1.5
        assert saved_laps(player.bbc.disc()) == {"Kestrel Ridge": lap}


@pytest.mark.long
def test_the_fullest_disc_reaches_its_menu_within_five_seconds():
    with playing(stand_in_disc(variations(MAX_CIRCUITS))) as player:
        assert player.bbc.cycles < 5 * SECOND
        screen = player.press("RETURN")
        assert "more..." in screen
        screen = player.press("UP")
        assert "more..." not in screen
        assert screen.splitlines()[0].strip() == f"Circuit {MAX_CIRCUITS}"
        player.press("RETURN")
        player.start()
        track = track_bytes(variations(MAX_CIRCUITS)[-1])
        assert bytes(player.read("TRACK_ADDRESS", len(track))) == track


def test_a_demo_disc_races_at_once_from_the_back():
    game = stand_in_disc([circuit("kestrel-ridge")], demo=True)
    with booted(game.image, junk=True) as bbc:
        player = Player(bbc, game)
        bbc.run_to(player.symbols["CallRace"], 4 * SECOND)
        assert player.read("sessionMode") == [player.symbols["MODE_DEMO"]]
        assert player.read("sessionOrder", 20) == [*range(1, 20), 0]
        assert player.read("sessionScenery") == [255]
        assert FIRST_MENU in player.finish(lap=5000)
        assert saved_laps(bbc.disc()) == {}


@pytest.mark.long
def test_a_file_that_will_not_load_is_reported():
    game = two_circuit_disc()
    with playing(game, image=with_files(game.image, without="TRACK01")) as player:
        player.press("RETURN", "RETURN")
        player.bbc.press("RETURN")
        player.bbc.run_to_text("Loading failed")
        player.bbc.run(SECOND // 10)
        lines = [line.strip() for line in player.bbc.screen_text().splitlines() if line.strip()]
        assert lines == ["Loading failed", "Not found", "Press a key"]
        assert FIRST_MENU in player.press("SPACE")


@pytest.mark.parametrize(
    ("model", "number", "is_refused"),
    [
        pytest.param("b-adfs", 8, True, id="ADFS"),
        pytest.param("b-adfs", 0x74, False, id="MMFS"),
        pytest.param("b-adfs", 93, False, id="BeebLink", marks=pytest.mark.long),
        pytest.param("master", 5, True, id="a Master's network", marks=pytest.mark.long),
    ],
)
def test_only_a_filing_system_that_needs_the_races_memory_is_refused(model, number, is_refused):
    game = two_circuit_disc()
    argsv, spare, answer = 0x0214, 0x0400, bytes([0xA9, number, 0x60])  # LDA #number : RTS
    with booted(game.image, model) as bbc:
        bbc.run_to(game.menu.symbols["Boot"])
        bbc.poke(spare, answer)
        bbc.poke(argsv, spare.to_bytes(2, "little"))
        bbc.poke(0xDF00, bytes([number]))  # A Master's OS answers from here instead
        bbc.run_to_text("Run it from DFS or MMFS." if is_refused else "Loading", SECOND)


def test_vectors_that_lead_into_the_resident_part_as_an_integra_bs_do_are_reset_in_time():
    game = two_circuit_disc()
    bytev, stub, jmp = 0x020A, game.menu.symbols["RESIDENT_START"], b"\x4c"
    with booted(game.image) as bbc:
        bbc.run_to(game.menu.symbols["Boot"])
        bbc.poke(stub, jmp + bbc.peek(bytev, 2))
        bbc.poke(bytev, stub.to_bytes(2, "little"))
        bbc.run_to_text(FIRST_MENU, 4 * SECOND)


@pytest.mark.long
@pytest.mark.parametrize("model", ["b-dfs090", "b", "b-adfs", "master"])
def test_shift_break_boots_the_disc_again_after_a_race(model):
    reset = bytes([0x6C, 0xFC, 0xFF])  # JMP (&FFFC)
    with playing(two_circuit_disc(), model) as player:
        player.press("RETURN", "RETURN")
        player.start()
        player.finish(lap=9000)
        player.write("PollKey", reset)
        player.bbc.key_down("SHIFT")
        player.bbc.run_to_text("DFS")
        player.bbc.key_up("SHIFT")
        assert FIRST_MENU in player.wait()
        assert "Best lap 1:30.00" in player.press("RETURN")


def race_and_save(player):
    assert FIRST_MENU in player.wait()
    player.press("RETURN", "RETURN")
    player.start()
    assert "Saved to the disc" in player.finish(lap=9000)


def test_shadow_ram_is_turned_off_while_its_hooks_are_still_there(tmp_path):
    """They stand in for a board's ROM: OSBYTE 114 takes effect at the next change of mode."""
    game = two_circuit_disc()
    (source := tmp_path / "hooks.asm").write_text(
        """
        MACRO HOOK vector, routine, old
         LDA vector : STA old + 1 : LDA vector + 1 : STA old + 2
         LDA #LO(routine) : STA vector : LDA #HI(routine) : STA vector + 1
        ENDMACRO
        ORG &0A00
        .Start     HOOK &020A, Byte, oldByte : HOOK &020E, Write, oldWrite
                   LDA #&80 : STA &FE34
                   LDX #LO(boot) : LDY #HI(boot) : JMP &FFF7
        .Byte      CMP #114 : BNE oldByte : ASL wanted + 1
        .oldByte   JMP &FFFF
        .Write     CMP #22 : BNE oldWrite
        .wanted    LDA #&80 : STA &FE34 : LDA #22
        .oldWrite  JMP &FFFF
        .boot      EQUS "/!BOOT", 13
        SAVE "HOOKS", Start, P%
    """,
        encoding="ascii",
    )
    (hooks,) = hairpin.assemble(source, assembler="builtin").files
    image = with_files(game.image, hooks, boot_option=BootOption(0))
    with fitted(image, Setup(shadow=True)) as bbc:
        bbc.run_to_text(">")
        bbc.type("*HOOKS\n")
        race_and_save(Player(bbc, game))


@pytest.mark.long
def test_an_integra_b_with_shadow_ram_on_shows_the_game():
    game = two_circuit_disc()
    image = with_files(game.image, boot_option=BootOption(0))
    with fitted(image, Setup(shadow=True, board_rom="IBOS_ROM")) as bbc:
        bbc.run_to_text(">")
        bbc.type("*SHADOW\nMODE 7\nP.~HIMEM\n")
        bbc.run_to_text("8000", SECOND)
        bbc.type("*/!BOOT\n")
        race_and_save(Player(bbc, game))


def test_an_interrupt_from_the_user_port_does_not_hang_the_menus():
    game = two_circuit_disc()
    ier, timer_2 = 0xFE6E, 0xFE68
    with booted(game.image) as bbc:
        player = Player(bbc, game)
        bbc.run_to(player.symbols["Boot"])
        bbc.poke(ier, b"\xa0")
        player.wait()
        bbc.poke(timer_2, b"\0\1")
        race_and_save(player)
        bbc.poke(timer_2, b"\0\1")
        bbc.run(SECOND // 10)
        assert "You finished" not in player.press("RETURN")


def test_r_with_break_does_not_reset_a_masters_configuration():
    with playing(two_circuit_disc(), "master") as player:
        player.bbc.press("R", "BREAK")
        player.bbc.run(2 * SECOND)
        screen = player.bbc.screen_text()
        assert "CMOS" not in screen and ">" in screen


@pytest.mark.long
def test_a_master_races_and_saves_on_adfs():
    game = real_disc()
    with booted(adfs_image(parse_image(game.image)[0], is_large=True), "master") as bbc:
        player = Player(bbc, game)
        check_every_program(player, game)
        player.press("ESCAPE", "UP", "RETURN")
        player.start()
        bbc.run(2 * SECOND)
        player.write("sessionBestLap", (9000).to_bytes(2, "little"))
        bbc.press("ESCAPE")
        assert "Saved to the disc" in player.wait()
        assert read_times(read_adfs(bbc.disc(), ".adl").disc).circuits[0].hundredths == 9000
