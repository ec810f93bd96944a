"""The stages that make models/ and audio/, in order. Each uses what the earlier ones wrote."""

from dataclasses import replace

from birdcall.assets import AUDIO, MODELS
from birdcall.birds import ANGRY, BIRDS
from birdcall.hearing import encoder as shipped_encoder
from birdcall.hearing import likeness, voices
from birdcall.hearing.arrays import save_arrays
from birdcall.hearing.background import save_background
from birdcall.hearing.deck import Deck, save_deck
from training.background import background_vectors
from training.cache import seeded
from training.calls import write_calls
from training.ear.fitting import fit_ear
from training.ear.pairs import Pairs
from training.effects import write_effects
from training.encoder.fitting import fit_encoder
from training.encoder.lessons import Lessons
from training.phrases import recogniser_for
from training.sounds.recordings import Recordings
from training.voiceprints import fit_voiceprints

_ENCODER_UPDATES = 4400
_EAR_UPDATES = 2400


def encoder(recordings: Recordings, seed: int) -> None:
    weights = fit_encoder(Lessons(recordings, seed), updates=_ENCODER_UPDATES, seed=seed)
    save_arrays(shipped_encoder.PATH, weights)


def ear(recordings: Recordings, seed: int) -> None:
    pairs = Pairs(recordings, seeded("pairs", seed))
    save_arrays(likeness.PATH, fit_ear(pairs, updates=_EAR_UPDATES, seed=seed))


def voiceprints(recordings: Recordings, seed: int) -> None:
    save_arrays(voices.PATH, fit_voiceprints(recordings, seed))


def background(recordings: Recordings, seed: int) -> None:
    save_background(background_vectors(recordings, seed))


def deck(recordings: Recordings, seed: int) -> None:
    texts = {bird.id: bird.call for bird in (*BIRDS.values(), ANGRY)}
    # It keeps no takes, as it is always rebuilt with its encoder.
    save_deck(Deck(replace(recogniser_for(texts, seed, recordings), takes=())), MODELS)


def audio(recordings: Recordings, seed: int) -> None:
    write_calls(AUDIO / "calls", seed)
    write_effects(AUDIO / "effects")
