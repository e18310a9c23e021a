"""The verdict, and the tabs beside the grid."""
