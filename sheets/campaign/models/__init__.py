from sheets.campaign.models.dossier import Page, Picture, Showing
from sheets.campaign.models.ready_mades import ReadyMade
from sheets.campaign.models.seances import Seance

__all__ = [
    "Page",
    "Picture",
    "ReadyMade",
    "Seance",
    "Showing",
]
