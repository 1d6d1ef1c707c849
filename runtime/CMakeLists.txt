add_subdirectory(geometry)
add_subdirectory(map)
add_subdirectory(collision)
add_subdirectory(sim)
