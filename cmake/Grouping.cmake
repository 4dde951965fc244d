# With CMAKE_UNITY_BUILD, the sources of one folder are compiled as one, so that heavy headers are read once for them.
# The linter and the sanitizers take a fraction of the time this way. So no two files of a folder may define one name.
function(lacquer_group_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources EXCLUDE REGEX "/(stb|embedded_resources|[a-z]*_xlib)\\.cpp$")
    foreach(source IN LISTS sources)
        file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
        if(name MATCHES "^(editor/[a-z]+|[a-z]+)/")
            string(MAKE_C_IDENTIFIER ${CMAKE_MATCH_1} group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
endfunction()
