"""Linux: Qt's system libraries, the .deb and the portable archive."""
