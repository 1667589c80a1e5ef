/* With no fork, isolated work runs in a second copy of this program, which inherits the memory. */
#include "platform/windows.h"

#include <wchar.h>

#define COMMAND L"graze-isolated-work "

/* Stands before the shared memory. */
typedef struct {
    _Alignas(64) intptr_t work; /* from os_start, as each process may have the program elsewhere */
} Header;

static HANDLE mapping;

bool os_can_isolate(void)
{
    return true;
}

void *os_shared_allocate(size_t bytes)
{
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    bytes += sizeof(Header);
    mapping = CreateFileMappingW(INVALID_HANDLE_VALUE, &inherited, PAGE_READWRITE,
                                 (DWORD)(bytes >> 32), (DWORD)bytes, NULL);
    Header *header = mapping ? MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0) : NULL;
    if (mapping && !header)
        CloseHandle(mapping);
    return header ? header + 1 : NULL;
}

void os_shared_free(void *shared, size_t bytes)
{
    (void)bytes;
    UnmapViewOfFile((Header *)shared - 1);
    CloseHandle(mapping);
}

double os_run_isolated(void (*work)(void *shared), void *shared, int seconds)
{
    ((Header *)shared - 1)->work = (intptr_t)work - (intptr_t)os_start;
    WCHAR program[sizeof(OsPath)];
    WCHAR command[64];
    swprintf(command, ARRAYSIZE(command), COMMAND L"%lu", HandleToULong(mapping));
    STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_FORCEOFFFEEDBACK};
    PROCESS_INFORMATION child;
    if (!GetModuleFileNameW(NULL, program, ARRAYSIZE(program)) ||
        !CreateProcessW(program, command, NULL, NULL, TRUE, DETACHED_PROCESS, NULL, NULL, &startup,
                        &child)) {
        windows_fail();
        return -1;
    }
    if (WaitForSingleObject(child.hProcess, (DWORD)seconds * 1000) != WAIT_OBJECT_0) {
        TerminateProcess(child.hProcess, 1);
        WaitForSingleObject(child.hProcess, INFINITE);
    }
    FILETIME unused;
    FILETIME kernel = {0};
    FILETIME user = {0};
    GetProcessTimes(child.hProcess, &unused, &unused, &kernel, &user);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return windows_seconds(kernel, user);
}

/* A crash is just an answer here, and gets no dialog. */
static LONG WINAPI give_up(EXCEPTION_POINTERS *exception)
{
    (void)exception;
    return TerminateProcess(GetCurrentProcess(), 1);
}

void windows_work_if_isolated(void)
{
    const WCHAR *command = GetCommandLineW();
    if (wcsncmp(command, COMMAND, wcslen(COMMAND)) != 0)
        return;
    SetUnhandledExceptionFilter(give_up);
    HANDLE inherited = ULongToHandle(wcstoul(command + wcslen(COMMAND), NULL, 10));
    Header *header = MapViewOfFile(inherited, FILE_MAP_WRITE, 0, 0, 0);
    if (header)
        ((void (*)(void *))((intptr_t)os_start + header->work))(header + 1);
    ExitProcess(header == NULL);
}
