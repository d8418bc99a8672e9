"""Where the transcriptions differ from the SRD as printed, for scripts/bestiary.py."""

IN_THE_RECORD = {
    "Adult Brass Dragon": ('"burrow": "40', '"burrow": "30'),
    "Adult Silver Dragon": ("DC 22 Dex", "DC 21 Dex"),
    "Crocodile": ('"swim": "20', '"swim": "30'),
    "Ghast": ("Turn Defiance", "Turning Defiance"),
    "Giant Wasp": (', "swim": "50 ft."', ""),
    "Gynosphinx": ("+9 to hit", "+8 to hit"),
    "Hezrou": ('"Claws"', '"Claw"'),
    "Ice Devil": ('"Wall of Ice"', '"Wall of Ice (Recharge 6)"'),
    "Iron Golem": ('"min_value": 5', '"min_value": 6'),
    "Kraken": ("+7 to hit", "+17 to hit"),
    "Quasit": ('"Claw (', '"Claws ('),
    **dict.fromkeys(
        (f"{kind} Mephit" for kind in ("Dust", "Ice", "Magma", "Steam")),
        ('"Innate Spellcasting"', '"Innate Spellcasting (1/Day)"'),
    ),
}
"""What to find in a creature's JSON, and what to put there."""

_DEAF = (
    *("Black Pudding", "Flying Sword", "Ochre Jelly", "Rug of Smothering", "Shambling Mound"),
    *("Shrieker", "Violet Fungus"),
)
TYPED = {
    **dict.fromkeys(_DEAF, "immune deafened"),
    **dict.fromkeys(
        (f"Adult {metal} Dragon" for metal in ("Bronze", "Gold", "Silver")),
        "action Change Shape; Changes shape.",
    ),
    "Azer": "ac 17 (natural armor, shield)",
    "Basilisk": "ac 15 (natural armor)",
    "Black Bear": "perception +3",
    "Blink Dog": "passive 13",
    "Cult Fanatic": "hp 33 hit dice 6d8+6",
    "Doppelganger": "alignment neutral",
    "Half-Red Dragon Veteran": "athletics +5 perception +2",
    "Ice Devil": "immune cold",
    "Lizardfolk": "ac 15 (natural armor, shield)",
    "Manticore": "languages Common",
    "Spider": "passive 10",
    "Spy": "sleight of hand +4",
    "Swarm of Ravens": "perception +5",
    "Werebear": "ac 11 (10 as a humanoid) speed 30 ft. (40 ft., climb 30 ft. unless a humanoid)",
    "Wereboar": "ac 11 (10 as a humanoid) speed 30 ft. (40 ft. as a boar)",
    "Wererat": "senses darkvision 60 ft. (as a rat)",
    "Weretiger": "speed 30 ft. (40 ft. as a tiger)",
    "Werewolf": "ac 12 (11 as a humanoid) speed 30 ft. (40 ft. as a wolf)"
    " stealth +3 multiattack bite, claws or bite, spear",
}
"""Stats to set, as they would be typed at the desk."""

PRINTED_AS = {
    "Ancient Blue Dragon": "Blue Dragon Ancient Blue Dragon",
    "Deep Gnome (Svirfneblin)": "Gnome, Deep (Svirfneblin)",
    "Drow": "Elf, Drow",
}

NOT_COMPARED = {
    *("Giant Rat (Diseased)", "Swarm of Beetles", "Swarm of Centipedes"),
    *("Swarm of Spiders", "Swarm of Wasps"),
    *("Werebear: armor_class", "Wereboar: armor_class", "Werewolf: armor_class"),
    *("Archmage: spell_slots", "Basilisk: bite", "Giant Rat: bite", "Wolf: bite"),
    *("Ancient Brass Dragon: tailattack", "Werewolf: multiattack"),
}
"""Variants that have no block, the figures of a hybrid form, and what the printed text garbles."""

GARBLED_SCORES = {
    "Ancient Red Dragon": "str 30 dex 10 con 29 int 18 wis 15 cha 27 saves dex +7, wis +9",
    "Remorhaz": "str 24 dex 13 con 21 int 4 wis 10 cha 5",
    "Will-o'-Wisp": "str 1 dex 28 con 10 int 13 wis 14 cha 11",
}
"""For 2024: those whose table repeats or drops a cell. The wisp's Strength is from its modifier."""

PARTS_OF_A_TRAIT = ("Forbiddance", "Running Water", "Stake to the Heart", "Sunlight")
"""For 2024: those that are set as traits, and belong to Vampire Weakness."""
