# Install rules and packages.
include(${SPUME_SYSTEM}.cmake)
