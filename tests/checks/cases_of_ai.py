"""Cases for the AI files and the open map."""

from tests.checks.cases import TANK, WHOLE, YR, Case

LISTS = "[TaskForces]|0=Force|[ScriptTypes]|0=Plan|[TeamTypes]|0=Team|"
COUNTRIES = WHOLE.replace("Houses", "Countries")

CASES = [
    Case("ai-unknown-type", "warning", WHOLE + TANK, ai=LISTS + "[Force]|0=2,«TANC~tank»|"),
    Case("ai-unknown-type", "warning", WHOLE + TANK, map="[Units]|0=«Red~Spawn1»,TANK,256|"),
    Case("ai-unknown-type", "warning", COUNTRIES, engine=YR, map="[Events]|A=1,60,2,1,«X~BAY»|"),
    Case("ai-unknown-part", "warning", ai=LISTS + "[Team]|Script=Plan|TaskForce=«Farce~Force»|"),
    Case("ai-bare-team", "crash", ai=LISTS + "[Team]|TaskForce=Force|Script=«<none>~Plan»|"),
    Case("ai-number-beyond-list", "warning", WHOLE, ai=LISTS + "[Plan]|0=46,«131073~131072»|"),
    Case("ai-number-beyond-list", "crash", WHOLE + "[Animations]|0=POP|", map="[Actions]|A=1,41,0,«9~0»,0,0,0,0,A|"),
    Case("ai-missing-truck", "crash", "[VehicleTypes]|0=TRUCKA|«~1=TRUCKB|»", ai=LISTS + "[Plan]|0=44,0|"),
    Case("short-aircraft-row", "crash", map="[Aircraft]|0=GDI,JET,256,1,1«~,0»|"),
    Case("ai-team-setting", "crash", WHOLE + "TeamDelays=«1,2~1,2,3»|"),
]
