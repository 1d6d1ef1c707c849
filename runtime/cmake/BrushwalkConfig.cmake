include(CMakeFindDependencyMacro)
find_dependency(glm)
find_dependency(Iconv)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/BrushwalkTargets.cmake)
