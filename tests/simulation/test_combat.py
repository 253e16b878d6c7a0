"""Fights, from INI text through the code that the window uses."""

from dataclasses import replace

import pytest

from editor.parameters.fighter import fighter_of, opponents, usual_rival
from editor.parameters.particles import system_of
from editor.schema.kinds import TECHNOS, Kind
from editor.simulation.balance import frames_per_shot
from editor.simulation.combat.attack import attack_on, damage_rate, frames_to_kill
from editor.simulation.combat.credits import standing, worth
from editor.simulation.combat.duel import Ending, duel
from editor.simulation.combat.fighter import Rank
from editor.simulation.combat.flames import stream_of
from editor.storage.opening import open_mod
from tests.mods import mod_from_text, traces

RULES = """[General]
VeteranCombat=.25
VeteranArmor=.25
VeteranROF=.25
CurleyShuffle=yes
[VehicleTypes]
0=TANK
1=JEEP
[InfantryTypes]
0=MAN
[AircraftTypes]
0=JET
[TANK]
Strength=400
Armor=heavy
Cost=800
Primary=Gun
VeteranAbilities=FIREPOWER
EliteAbilities=STRONGER,ROF
[JEEP]
Strength=200
Armor=light
Cost=200
Primary=Gun
[MAN]
Strength=125
Primary=Gun
[JET]
Strength=100
Ammo=3
Primary=Gun
[Gun]
Damage=40
ROF=19
Range=5
Projectile=Instant
Warhead=SA
[Rocket]
Damage=8
ROF=50
Range=5
Speed=30
Projectile=Homing
Warhead=AP
[Instant]
Inviso=yes
[Homing]
ROT=8
AA=yes
[SA]
Verses=100%,100%,100%,50%,0%,100%,100%,100%,100%,100%,100%
ProneDamage=.5
[AP]
Verses=25%,100%,100%,100%,100%,100%,100%,100%,100%,100%,100%
[ParticleSystems]
0=Stream
[Particles]
0=Flame
[Stream]
BehavesLike=Fire
HoldsWhat=Flame
Lifetime=30
SpawnFrames=4
[Flame]
BehavesLike=Fire
MaxEC=500
Velocity=28
Deacc=.01
StartStateAI=1
EndStateAI=19
StateAIAdvance=6
FinalDamageState=14
Normalized=yes
DeleteOnStateLimit=yes
MaxDC=3
Warhead=AP
"""
ART = "[MAN]\nSequence=Moves\nFireUp=2\n[Moves]\nDown=1,2,2\nFireUp=1,6,6\nFireProne=1,6,6\n"
CADENCES = traces("cadence")


def fighters(*names, rank=Rank.ROOKIE, engine="opents", **added):
    rules = RULES
    for section, lines in added.items():
        rules = rules.replace(f"[{section}]\n", f"[{section}]\n{lines}\n")
    mod = mod_from_text(rules, ART, engine)
    return [fighter_of(mod.type(TECHNOS, name), rank) for name in names]


@pytest.mark.parametrize("case", CADENCES, ids=[case["name"] for case in CADENCES])
def test_cadence(case):
    launch, rules, section = case.get("launch", {}), case["rules"], case["section"]
    if launch.get("veteran"):
        rules = rules.replace(f"[{section}]\n", f"[{section}]\nVeteranAbilities=ROF\n")
    mod = mod_from_text(rules, case.get("art", ""), case.get("engine", "opents"))
    gun = fighter_of(mod.type(TECHNOS, section), Rank.VETERAN if launch.get("veteran") else Rank.ROOKIE).guns[0]
    frames = gun.frames_per_shot
    if launch.get("prone"):
        frames = frames_per_shot(gun.weapon, replace(gun.firer, run=gun.prone_run))
    expected = case["expect"]["frames_per_shot"]
    assert frames == (expected and pytest.approx(expected, abs=0.001))


@pytest.mark.parametrize(("cells", "turns"), [(1, 60), (2, 77), (4, 94)])
def test_flames_last_longer_the_further_they_go(cells, turns):
    stock = system_of(mod_from_text(RULES).object(Kind.PARTICLE_SYSTEM, "Stream"))
    assert stream_of(stock, cells).turns == pytest.approx(turns, abs=3)


@pytest.mark.parametrize(
    ("engine", "picks"),
    [("opents", ["Gun", "Gun", "Rocket", "Rocket"]), ("yr", ["Gun", "Gun", "Gun", "Rocket"])],
)
def test_each_game_picks_its_weapon_in_its_own_way(engine, picks):
    (tank,) = fighters("TANK", TANK="Secondary=Rocket", engine=engine)
    armours = list(tank.guns[0].shares)
    assert [tank.gun_against(armours[place]).name for place in (0, 2, 3, 4)] == picks
    assert tank.gun_against("none", airborne=True).name == "Rocket"


def test_an_aircraft_deals_damage_by_the_sortie():
    assert damage_rate(*fighters("JET"), "none", 15)[:2] == (3 * 2 * 40, "sortie")


def test_rank_brings_only_the_listed_abilities():
    rates = [damage_rate(*fighters("TANK", rank=rank), "none", 20).damage for rank in Rank]
    assert rates == pytest.approx([40, 50, 50 * 20 / (47 / 3)])


def test_a_duel_is_fought_shot_by_shot():
    result = duel(*fighters("TANK", "JEEP"))
    assert (result.winner, result.frame, result.health, result.too_close) == (0, 80, (300, 0), False)
    assert result.curve(1)[:4] == [(0, 200), (0, 200), (0, 160), (20, 160)]


def test_a_soldier_lies_down_when_hit_and_fires_by_his_stance():
    result = duel(*fighters("TANK", "MAN"))
    assert [hit[1] for hit in result.hits[1]] == [85, 65, 45, 25, 5, -15]
    assert [hit[0] for hit in result.hits[0]] == [2, 22, 42, 62, 82]


def test_twins_draw_and_chance_could_turn_it():
    result = duel(*fighters("JEEP", "JEEP"))
    assert (result.ending, result.winner, result.too_close) == (Ending.DRAW, None, True)


def test_without_ammunition_it_is_a_stalemate_and_healing_stops_past_half():
    result = duel(*fighters("JEEP", "JEEP", JEEP="Ammo=4\nSelfHealing=yes"))
    assert (result.ending, result.frame, result.health) == (Ending.STALEMATE, None, (101, 101))


def test_a_missile_lands_after_its_flight():
    tank, jeep = fighters("TANK", "JEEP", JEEP="Secondary=Rocket")
    landed, _, fired, _ = duel(tank, jeep).hits[0][0]
    assert fired == 0 < landed < 60


def test_the_curve_of_a_winner_who_is_hit_after_the_kill_never_runs_backwards():
    result = duel(*fighters("TANK", "MAN", MAN="Secondary=Rocket", Gun="Burst=9"))
    frames = [frame for frame, _ in result.curve(0)]
    assert frames == sorted(frames) and frames[-1] > result.frame


def test_a_missile_still_lands_after_its_firer_has_died():
    tank, jeep = fighters("TANK", "JEEP", JEEP="Secondary=Rocket")
    result = duel(tank, replace(jeep, target=replace(jeep.target, strength=1)))
    assert (result.winner, result.frame, result.health) == (0, 0, (392, 0))


def test_what_is_not_simulated_has_no_duel():
    assert "aircraft" in duel(*fighters("TANK", "JET"))
    assert "flames" in duel(*fighters("TANK", "JEEP", Gun="UseFireParticles=yes"))
    assert "Burst.NoDelay" in duel(*fighters("TANK", "JEEP", engine="phobos", Gun="Burst.NoDelay=yes"))
    assert "ShieldType" in duel(
        *fighters("TANK", "JEEP", engine="phobos", JEEP="ShieldType=Bubble\n[ShieldTypes]\n0=Bubble\n[JEEP]")
    )


def test_flames_hurt_through_their_own_warhead_and_decide_no_duel():
    flamer = "UseFireParticles=yes\nAttachedParticleSystem=Stream"
    tank, jeep = fighters("TANK", "JEEP", TANK="Elite=Rocket", Gun=flamer, Flame="Damage=8", AP="Spread=8")
    soft, hard = (damage_rate(tank, armor, 15) for armor in ("none", "concrete"))
    assert 4 * soft.damage == pytest.approx(hard.damage, rel=0.05) and "mean" in soft.note
    assert "hurts by flames" in duel(tank, jeep)


@pytest.mark.parametrize(("delay", "frames"), [("", 20), ("0", 19), ("10,30", 39)])
def test_phobos_sets_the_random_part_of_the_wait(delay, frames):
    assert fighters("TANK", engine="phobos", Gun=f"ROF.RandomDelay={delay}")[0].guns[0].frames_per_shot == frames


def test_the_loser_of_a_duel_can_win_for_equal_credits():
    tank, jeep = fighters("TANK", "JEEP")
    assert worth(jeep, tank) == pytest.approx(2) == 1 / worth(tank, jeep)
    assert standing(jeep, [tank, jeep]) == ([(tank, 2)], [], [])
    shielded = replace(tank, unknown="It has a shield.")
    assert standing(jeep, [shielded]) == ([], [], [shielded])


def test_a_soldier_who_stays_down_takes_longer_to_kill():
    tank, man = fighters("TANK", "MAN")
    assert frames_to_kill(attack_on(tank, man), man) == 20 * len(duel(tank, man).hits[1])


def test_nothing_hurts_what_is_immune():
    assert duel(*fighters("TANK", "JEEP", JEEP="Immune=yes")).health == (0, 200)


def test_the_stock_game(corpus):
    mod = open_mod(corpus / "stock-ts")

    def stock(name):
        return fighter_of(mod.type(TECHNOS, name))

    result = duel(stock("BGGY"), stock("E1"))
    assert (result.winner, result.frame, result.health) == (0, 224, (187, 0))
    assert [stock(name).guns[0].sortie.shots for name in ("ORCA", "APACHE", "SCRIN", "ORCAB")] == [10, 24, 15, 10]
    paces = [stock(name).guns[0].frames_per_shot for name in ("E1", "E2", "CYBORG")]
    assert paces == pytest.approx([24, 87, 15.67], abs=0.01)  # Firestorm raises the ROF of E2 from 60 to 80.
    assert usual_rival(mod.type(TECHNOS, "MMCH")).name == "TTNK"
    assert usual_rival(mod.type(TECHNOS, "NASAM")).name == "JUMPJET"


@pytest.mark.parametrize("name", ["stock-ts", "stock-ra2", "stock-yr"])
def test_a_duel_is_the_same_from_either_side(corpus, name):
    units = [fighter_of(unit) for unit in opponents(open_mod(corpus / name))]
    pairs = [(duel(one, other), duel(other, one)) for one, other in zip(units, units[3:], strict=False)]
    fought = [pair for pair in pairs if not isinstance(pair[0], str)]
    assert len(fought) > 10
    assert all((one.frame, one.health) == (other.frame, other.health[::-1]) for one, other in fought)
