"""The headings and keywords of the stand-in tables, in English and Spanish."""

from rules.core import Name
from rules.core.model.names import bilingual
from rules.world_of_empire.model import terms

_HEADINGS = bilingual(
    """from=desde, to=hasta, location=lugar, level=nivel, result=resultado, amount=cantidad, words=texto, name=nombre,
    type=tipo, damage=daño, max bonus=bono máximo, attack=ataque, defense=defensa, initiative=iniciativa,
    min might=fuerza mínima, strength=solidez, category=categoría, traits=rasgos, accuracy=precisión,
    per 10 yards=por 10 yardas, protection=protección, coordination=coordinación, exhaustion=agotamiento,
    movement=movimiento, damage it can take=daño que aguanta, circumstance=circunstancia, rating=valor"""
)
WOUND_ROWS = bilingual(
    """minuses limb=penalización extremidad, minuses torso=penalización torso, minuses head=penalización cabeza,
    bleeding slashing=sangre cortante, bleeding thrusting=sangre perforante, bleeding bashing=sangre contundente,
    kill head=muerte cabeza, kill chest=muerte pecho, kill stomach=muerte estómago,
    days bashing=días contundente, days slashing=días cortante, days thrusting=días perforante"""
)
FUMBLE_RESULTS = bilingual(
    """off balance=sin equilibrio, wide open=al descubierto, winded=sin aliento, grip slips=el arma resbala,
    weapon dropped=arma caída, knees=de rodillas, prone=en el suelo, weapon damaged=arma dañada,
    hits ally=golpea a un aliado, wounds self=se hiere, other=otro"""
)
CIRCUMSTANCES = bilingual(
    """base=base, walking=caminando, running=corriendo, dodging=esquivando, kneeling=de rodillas, prone=en el suelo,
    quarter cover=un cuarto de cobertura, half cover=media cobertura, three-quarter cover=tres cuartos de cobertura,
    in a melee=en una refriega, small=pequeño, large=grande, helpless=indefenso"""
)
CATEGORIES = bilingual(
    """unarmed=sin armas, knife=cuchillo, sword=espada, fencing=esgrima, axe=hacha, mace=maza, staff=bastón,
    spear=lanza, polearm=de asta"""
)
WORDS = _HEADINGS | WOUND_ROWS | CIRCUMSTANCES | terms.GEAR | terms.LOCATIONS | terms.DAMAGE_TYPES
BY_COLUMN = {
    "result": FUMBLE_RESULTS,
    "category": CATEGORIES,
    # Spaces part one trait from the next.
    "traits": {key: Name(key, name.es.replace(" ", "-")) for key, name in terms.TRAITS.items()},
}
