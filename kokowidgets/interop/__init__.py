"""Our games in other people's frameworks."""

from typing import Any

from kokowidgets.engine.game import Game

__all__ = ["pettingzoo_env"]


def pettingzoo_env(game_class: type[Game], players: int = 2, **options: Any) -> Any:
    """A PettingZoo AEC environment with action masks.

    `max_moves` (10,000) truncates a game, and `render_mode` may be "ansi".
    The other options go to the game.
    """
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper
    except ImportError as error:
        raise ImportError(
            "pettingzoo_env needs PettingZoo, which is an extra. Run: pip install pettingzoo"
        ) from error
    from .aec import GameEnv

    return OrderEnforcingWrapper(GameEnv(game_class, players, **options))
