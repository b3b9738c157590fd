from sheets.campaign.models.discord import Dispatch, Webhook
from sheets.campaign.models.dossier import Page, Picture, Showing
from sheets.campaign.models.imports import FormerPlayer, HeldShowing, OldLine
from sheets.campaign.models.ready_mades import ReadyMade
from sheets.campaign.models.screens import ScreenLink
from sheets.campaign.models.seances import Seance

__all__ = [
    "Dispatch",
    "FormerPlayer",
    "HeldShowing",
    "OldLine",
    "Page",
    "Picture",
    "ReadyMade",
    "ScreenLink",
    "Seance",
    "Showing",
    "Webhook",
]
