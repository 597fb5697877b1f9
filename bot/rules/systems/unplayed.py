"""The systems of the books and the ship builder that the bot knows only by name."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Unplayed:
    """A system that joins as `other`."""

    title: str
    builder_name: str = ""
    sheet_words: tuple[str, ...] = ()  # what sheets call it, beside its title
    builder_fields: tuple[str, ...] = ()  # those that tell its variants apart


UNPLAYED = (
    Unplayed("hangar", "hangar", ("hangar bay", "fighter bay"), ("isRack",)),
    Unplayed("fighters", "", ("fighter", "fighter group", "fighter rack", "interceptor")),
    Unplayed("launch tube", "launchTube", (), ("catapult",)),
    Unplayed("gunboat rack", "gunboatRack", ("gunboat",)),
    Unplayed("salvo missile launcher", "salvoLauncher", ("sml", "salvo launcher")),
    Unplayed("salvo missile rack", "salvo", ("smr", "salvo rack"), ("modifier",)),
    Unplayed("salvo missile magazine", "magazine", ("magazine",), ("modifier", "capacity")),
    Unplayed("heavy missile", "missile", ("missile",), ("modifier",)),
    Unplayed("antimatter missile", "amt"),
    Unplayed("rocket pod", "rocketPod"),
    Unplayed("boarding torpedo launcher", "boardingTorpedoLauncher", ("boarding torpedo",)),
    Unplayed("boarding torpedo magazine", "boardingTorpedoMagazine", (), ("capacity",)),
    Unplayed("minelayer", "mineLayer", ("mine layer",), ("capacity",)),
    Unplayed("minesweeper", "mineSweeper", ("mine sweeper",)),
    Unplayed(
        "K-gun",
        "kgun",
        ("kgun", "kinetic gun", "railgun", *(f"k-{n}" for n in range(1, 7))),
        ("class", "modifier"),
    ),
    Unplayed("MKP", "mkp", ("multiple kinetic penetrator",)),
    Unplayed("scattergun", "scatterGun", ("scatter gun",)),
    Unplayed("grapeshot launcher", "grapeshot", ("grapeshot",)),
    Unplayed("pulser", "pulser", (), ("range",)),
    Unplayed("plasma bolt launcher", "pbl", ("pbl",), ("class",)),
    Unplayed("vapour shroud", "shroud", ("shroud",)),
    Unplayed("area defence system", "ads", ("ads", "area defense system")),
    Unplayed("EMP projector", "emp", (), ("class",)),
    Unplayed("plasma cannon", "plasmaCannon", (), ("class",)),
    Unplayed("phaser", "phaser", (), ("class",)),
    Unplayed("transporter beam", "transporter", ("transporter",), ("class",)),
    Unplayed("graser", "graser", (), ("class", "heavy", "highIntensity")),
    Unplayed("gravitic gun", "gravitic", (), ("class",)),
    Unplayed("gatling battery", "gatling", ("gatling",)),
    Unplayed("twin particle array", "particle"),
    Unplayed("meson projector", "meson"),
    Unplayed("fusion array", "fusion", (), ("mode",)),
    Unplayed("spinal beam", "spinalBeam", ("spinal mount",), ("range",)),
    Unplayed("spinal plasma gun", "spinalPlasma", (), ("range",)),
    Unplayed("point singularity projector", "spinalSingularity", (), ("range",)),
    Unplayed("nova cannon", "spinalNova"),
    Unplayed("AA megabattery", "", ("megabattery", "aa battery")),
    Unplayed("ortillery", "ortillery"),
    Unplayed("turret", "turret", (), ("weapons",)),
    Unplayed("antimatter suicide charge", "suicide"),
    Unplayed("sensors", "sensors", (), ("advanced",)),
    Unplayed("ECM", "ecm", (), ("area",)),
    Unplayed("weasel decoy", "decoy", ("weasel", "decoy"), ("type",)),
    Unplayed("stealth field", "stealthField"),
    Unplayed("holofield", "holofield"),
    Unplayed("cloaking device", "cloakDevice", ("cloak",)),
    Unplayed("cloaking field", "cloakField"),
    Unplayed("reflex field", "reflex", ("reflex screen",)),
    Unplayed("area screen", "", ("advanced screen",)),
    Unplayed("hold", "bay", ("cargo", "berth", "passenger", "bay"), ("type", "capacity")),
    Unplayed("extra damage control party", "damageControl", ("damage control", "dcp")),
    Unplayed("extra marines", "marines", ("marine",)),
)
