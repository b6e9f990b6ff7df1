add_subdirectory(desktop)
