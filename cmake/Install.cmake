# What `cmake --install` puts in place, and the Debian package of it.
include(GNUInstallDirs)

install(TARGETS rastertime)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})

install(FILES packaging/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME rastertime)
install(FILES packaging/completion.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d
        RENAME rastertime.fish)
# Debian's zsh searches site-functions under /usr/local, but vendor-completions under /usr. The prefix can be given as
# late as the installing, so that is when to choose.
install(CODE "
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES \"^/usr/?$\" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()
  set(data \"${CMAKE_INSTALL_DATADIR}\")
  cmake_path(ABSOLUTE_PATH data BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}/\")
  file(INSTALL \"${PROJECT_SOURCE_DIR}/packaging/completion.zsh\" DESTINATION \"\${data}/zsh/\${zsh_folder}\"
       RENAME _rastertime)")

# The program writes its own man page, which a cross build cannot ask of it.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(
    TARGET rastertime POST_BUILD
    COMMAND rastertime --man-page > rastertime.1
    COMMAND gzip -9nf rastertime.1
    BYPRODUCTS rastertime.1.gz
    VERBATIM)
  install(FILES ${PROJECT_BINARY_DIR}/rastertime.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

# Debian's own tools take the maintainer from these variables. No mail goes to the domain `invalid`.
set(maintainer "The rastertime authors <nobody@rastertime.invalid>")
if(DEFINED ENV{DEBFULLNAME} AND DEFINED ENV{DEBEMAIL})
  set(maintainer "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>")
endif()
set(CPACK_PACKAGE_CONTACT "${maintainer}" CACHE STRING "The package's maintainer, as NAME <ADDRESS>")

# A Debian package must have a changelog of this name and form.
string(TIMESTAMP today "%a, %d %b %Y 00:00:00 +0000" UTC)
file(WRITE ${PROJECT_BINARY_DIR}/changelog
     "rastertime (${PROJECT_VERSION}) unstable; urgency=medium\n\n  * CHANGELOG.md tells what is new.\n\n"
     " -- ${CPACK_PACKAGE_CONTACT}  ${today}\n")
execute_process(COMMAND gzip -9nf changelog WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
install(FILES ${PROJECT_BINARY_DIR}/changelog.gz DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
# For Makefiles, cpack would first build every target, the tests too. For Ninja it builds nothing, and needs no ninja.
set(CPACK_CMAKE_GENERATOR Ninja)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "timing checker for Atari 2600 and Amiga 500 programs")
set(CPACK_PACKAGE_DESCRIPTION
    "rastertime runs a program on a cycle-exact machine, names the source line
that breaks its timing and says what that does to the picture. It also builds
ROMs, executables and disks, makes title screens and starts new projects.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "dasm (>= 2.20.14)")
# Amiga C needs the compiler; `play` loads SDL as it starts; the kits have Makefiles.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc-m68k-linux-gnu, libsdl2-2.0-0, make")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fs-uae, stella")
include(CPack)
