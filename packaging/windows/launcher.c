/* Runs Ricochet's Python inside this process, so that Windows shows our name and icon for it.
   The build defines ENTRY_MODULE, and WINDOWED for the program without a console. */
#include <windows.h>
#include <stdio.h>
#include <stdlib.h>

#define CANNOT_START L"Ricochet could not start. If some of its files are missing, installing it again restores them."

static int fail(void) {
#ifdef WINDOWED
    MessageBoxW(NULL, CANNOT_START, L"Ricochet", MB_ICONERROR);
#else
    fputws(CANNOT_START L"\n", stderr);
#endif
    return 2;
}

int wmain(int count, wchar_t **given) {
    wchar_t *start[] = {
        given[0], L"-I", L"-B", L"-c",
        L"import sys; sys.argv[0] = sys.executable; from " ENTRY_MODULE " import main; sys.exit(main())",
    };
    /* Never the current folder: it may be a downloaded mod, with DLLs of its own. */
    HMODULE python = LoadLibraryExW(L"python311.dll", NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    int (*run)(int, wchar_t **) = python ? (void *)GetProcAddress(python, "Py_Main") : NULL;
    wchar_t **arguments = calloc(ARRAYSIZE(start) + count, sizeof *arguments);
    if (!run || !arguments) return fail();
    memcpy(arguments, start, sizeof start);
    memcpy(arguments + ARRAYSIZE(start), given + 1, (count - 1) * sizeof *given);
    run(ARRAYSIZE(start) + count - 1, arguments);
    /* sys.exit ends the process, so only an exception that nothing caught comes back here. */
#ifdef WINDOWED
    return fail();
#else
    return 2;
#endif
}
