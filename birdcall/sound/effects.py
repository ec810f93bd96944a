"""The game's own sounds. `training.effects` synthesises one file for each."""

from enum import StrEnum


class Effect(StrEnum):
    # Anywhere
    TAP = "tap"
    BACK = "back"
    REFUSE = "refuse"
    SHUFFLE = "shuffle"
    DEAL = "deal"
    DRAW = "draw"
    FLIP = "flip"
    PLACE = "place"
    TURN = "turn"
    TICK = "tick"
    GO = "go"
    RIGHT = "right"
    WRONG = "wrong"
    WIN = "win"
    LOSE = "lose"
    # Birdy Call. The Swan and the Robin arrive in silence.
    OPEN = "open"
    MATCH = "match"
    MISMATCH = "mismatch"
    EGG = "egg"
    EGG_LOST = "egg-lost"
    MOCK = "mock"
    # Chirp Up
    HEALTHY = "healthy"
    PERIL = "peril"
    REMEDY = "remedy"
    FLUTTER = "flutter"
    # Storm Flock
    STORM = "storm"
    STORM_BEATEN = "storm-beaten"
    STORM_LOST = "storm-lost"


# The rest only decorate something that is plain to see.
CAPTIONS = {
    Effect.REFUSE: "Not allowed",
    Effect.SHUFFLE: "Cards shuffle",
    Effect.TURN: "A bell: next turn",
    Effect.GO: "A bell: go!",
    Effect.RIGHT: "A bright chime",
    Effect.WRONG: "A low knock",
    Effect.WIN: "A fanfare",
    Effect.LOSE: "A falling tune",
    Effect.MATCH: "A chime: a match",
    Effect.MISMATCH: "A knock: no match",
    Effect.EGG_LOST: "An egg rolls away",
    Effect.MOCK: "A sly tune",
    Effect.HEALTHY: "A rising chime",
    Effect.PERIL: "A warning drum",
    Effect.REMEDY: "A soft harp",
    Effect.FLUTTER: "Wings flutter",
    Effect.STORM: "Thunder rolls",
    Effect.STORM_BEATEN: "The sky clears",
    Effect.STORM_LOST: "Wind howls",
}
