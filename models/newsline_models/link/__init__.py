"""The second stage: from the names in an article to entities."""

from newsline_models.lexicon.name_files import OwnTable, read_own_table
from newsline_models.lexicon.names import LEGAL_SUFFIXES, entity_id
from newsline_models.link.linking import NOTHING_WATCHED, covered_ids, link
from newsline_models.link.resolver import NameResolver, Resolver
from newsline_models.link.suggestions import JoinSuggestion, suggest_joins
from newsline_models.link.watchlist import Watch, Watchlist

__all__ = [
    "LEGAL_SUFFIXES",
    "NOTHING_WATCHED",
    "JoinSuggestion",
    "NameResolver",
    "OwnTable",
    "Resolver",
    "Watch",
    "Watchlist",
    "covered_ids",
    "entity_id",
    "link",
    "read_own_table",
    "suggest_joins",
]
