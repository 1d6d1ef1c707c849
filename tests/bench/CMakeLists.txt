# The peer that the benchmark measures against. Nothing else links it.
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(brushwalk-bench ${sources})
target_link_libraries(brushwalk-bench PRIVATE brushwalk_planting brushwalk_ui CLI11::CLI11 PkgConfig::bullet)
