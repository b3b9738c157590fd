from django.dispatch import Signal

appended = Signal()
"""With `seat`, `entry` and its `result`, in the transaction that writes them.

The seat's table and world may not hold the new state: the result's rows do.
"""
