add_executable(fuzz fuzz.cpp ../support/parsers.cpp)
target_link_libraries(fuzz PRIVATE lacquer_data)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
