# The half of the viewer that needs no window, which the tests also use.
add_library(spume_session STATIC
  axis.c history.c journal.c knobs.c look.c orbit.c pace.c replay.c session.c snapshot.c watch.c
  tools/aim.c tools/gesture.c tools/grab.c tools/room.c tools/throw.c tools/tilt.c tools/tools.c
  "${SPUME_SYSTEM_SOURCES}/offload.c")
target_link_libraries(spume_session PUBLIC spume_app)
