# The half of the viewer that needs no window, which the tests also use.
add_library(spume_session STATIC
  aim.c gesture.c history.c journal.c knobs.c orbit.c pace.c room.c session.c throw.c tilt.c tools.c
  watch.c ../../../base/system_offload_linux.c)
target_link_libraries(spume_session PUBLIC spume_app)
