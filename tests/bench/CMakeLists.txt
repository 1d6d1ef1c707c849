# The peers that the benchmark measures against. Nothing else links them.
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
find_package(embree REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(brushwalk-bench ${sources})
target_link_libraries(brushwalk-bench PRIVATE brushwalk_planting brushwalk_ui CLI11::CLI11 PkgConfig::bullet embree)
brushwalk_configure(brushwalk-bench)
# So that Qt's plug-in finds the program's own glXSwapBuffers, which counts frames.
target_link_options(brushwalk-bench PRIVATE LINKER:--export-dynamic-symbol=glXSwapBuffers)
add_dependencies(brushwalk-bench brushwalk brushwalk-play)
