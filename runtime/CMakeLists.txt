# The libraries that need no Qt. Other projects link them one by one, or all as Brushwalk::runtime.
set(plainLibraries geometry base map collision parts sim review)
add_library(brushwalk_runtime INTERFACE)
foreach(name IN LISTS plainLibraries)
    add_subdirectory(${name})
    target_link_libraries(brushwalk_runtime INTERFACE brushwalk_${name})
endforeach()
foreach(name IN LISTS plainLibraries ITEMS runtime)
    add_library(Brushwalk::${name} ALIAS brushwalk_${name})
    set_target_properties(brushwalk_${name} PROPERTIES EXPORT_NAME ${name})
endforeach()
set(plainLibraries ${plainLibraries} PARENT_SCOPE)

# The linker may take another project's copy of an inline function, so that must round as ours does.
target_compile_options(brushwalk_geometry INTERFACE
    $<INSTALL_INTERFACE:${sameRounding}> $<BUILD_INTERFACE:$<$<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>:${sameRounding}>>)

if(BRUSHWALK_PROGRAMS)
    add_subdirectory(storage)
    add_subdirectory(assets)
    add_subdirectory(audio)
    add_subdirectory(scene)
    add_subdirectory(lighting)
    add_subdirectory(render)
    add_subdirectory(play)
    add_subdirectory(shell)
    add_subdirectory(app)
endif()
