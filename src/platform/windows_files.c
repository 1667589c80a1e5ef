/* Files and paths, on Windows. */
#include "platform/windows.h"

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { PATH_LENGTH = sizeof(OsPath), RENAME_TRIES = 10, RENAME_PAUSE_MS = 10 };

typedef struct {
    WCHAR text[PATH_LENGTH];
} WidePath;

struct OsFolder {
    HANDLE search;
    bool has_entry;
    WIN32_FIND_DATAW entry;
    OsPath name;
};

static bool widen(const char *path, WidePath *out)
{
    /* Room is left for what os_folder_open adds. */
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, out->text, PATH_LENGTH - 2) || windows_fail();
}

static bool narrow(const WCHAR *path, OsPath *out)
{
    if (!WideCharToMultiByte(CP_UTF8, 0, path, -1, out->text, sizeof out->text, NULL, NULL))
        return windows_fail();
    for (char *at = out->text; (at = strchr(at, '\\'));)
        *at = '/';
    return true;
}

/* Opened only to be asked about, which stands in the way of no editor's save. */
static HANDLE open_to_ask(const char *path)
{
    WidePath wide;
    if (!widen(path, &wide))
        return NULL;
    HANDLE file = CreateFileW(wide.text, FILE_READ_ATTRIBUTES,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return file != INVALID_HANDLE_VALUE || windows_fail() ? file : NULL;
}

bool os_file_status(const char *path, OsFileStatus *out)
{
    HANDLE file = open_to_ask(path);
    if (!file)
        return false;
    BY_HANDLE_FILE_INFORMATION facts = {0};
    FILE_BASIC_INFO times = {0};
    bool on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts);
    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    CloseHandle(file);
    *out = (OsFileStatus){
        .kind = !on_disk                                            ? OS_OTHER
                : facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER
                                                                    : OS_FILE,
        .size = (int64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
        .written = (uint64_t)times.LastWriteTime.QuadPart * 100,
        .changed = (uint64_t)times.ChangeTime.QuadPart * 100,
        .identity = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
    };
    return true;
}

OsFolder *os_folder_open(const char *path)
{
    WidePath pattern;
    errno = ENOENT;
    OsFolder *folder = *path && widen(path, &pattern) ? malloc(sizeof *folder) : NULL;
    if (!folder)
        return NULL;
    folder->search = FindFirstFileW(wcscat(pattern.text, L"\\*"), &folder->entry);
    folder->has_entry = folder->search != INVALID_HANDLE_VALUE;
    if (folder->has_entry)
        return folder;
    windows_fail();
    free(folder);
    return NULL;
}

const char *os_folder_next(OsFolder *folder)
{
    while (folder->has_entry) {
        const char *name = narrow(folder->entry.cFileName, &folder->name) ? folder->name.text : ".";
        folder->has_entry = FindNextFileW(folder->search, &folder->entry);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            return name;
    }
    return NULL;
}

void os_folder_close(OsFolder *folder)
{
    FindClose(folder->search);
    free(folder);
}

bool os_make_folder(const char *path)
{
    WidePath wide;
    return widen(path, &wide) &&
           (CreateDirectoryW(wide.text, NULL) || windows_fail() || errno == EEXIST);
}

bool os_rename(const char *from, const char *to)
{
    WidePath wide_from;
    WidePath wide_to;
    if (!widen(from, &wide_from) || !widen(to, &wide_to))
        return false;
    /* A virus scanner holds a new file open for a moment. */
    for (int tries = 1; !MoveFileExW(wide_from.text, wide_to.text, MOVEFILE_REPLACE_EXISTING);
         tries++) {
        windows_fail();
        if (errno != EACCES || tries == RENAME_TRIES)
            return false;
        Sleep(RENAME_PAUSE_MS);
    }
    return true;
}

bool os_sync_file(FILE *file)
{
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(file));
    return fflush(file) == 0 &&
           (GetFileType(handle) != FILE_TYPE_DISK || FlushFileBuffers(handle) || windows_fail());
}

/* Here the name says so. */
bool os_make_executable(const char *path)
{
    (void)path;
    return true;
}

/* For the functions that give a length: 0 if they failed, and too much if it did not fit. */
static bool is_whole(DWORD length)
{
    if (length >= PATH_LENGTH)
        SetLastError(ERROR_INSUFFICIENT_BUFFER);
    return (length > 0 && length < PATH_LENGTH) || windows_fail();
}

bool os_real_path(const char *path, OsPath *out)
{
    HANDLE file = open_to_ask(path);
    if (!file)
        return false;
    WidePath real;
    bool found = is_whole(GetFinalPathNameByHandleW(file, real.text, PATH_LENGTH, 0));
    CloseHandle(file);
    if (!found)
        return false;
    /* It is \\?\C:\file, or \\?\UNC\server\share\file. */
    if (wcsncmp(real.text, L"\\\\?\\UNC\\", 8) != 0)
        return narrow(real.text + 4, out);
    real.text[6] = L'\\';
    return narrow(real.text + 6, out);
}

bool os_program_path(OsPath *out)
{
    WidePath program;
    return is_whole(GetModuleFileNameW(NULL, program.text, PATH_LENGTH)) &&
           narrow(program.text, out);
}

bool os_data_folder(OsPath *out)
{
    WidePath folder;
    return (is_whole(GetEnvironmentVariableW(L"XDG_DATA_HOME", folder.text, PATH_LENGTH)) ||
            is_whole(GetEnvironmentVariableW(L"APPDATA", folder.text, PATH_LENGTH))) &&
           narrow(folder.text, out);
}

bool os_temporary_file(OsPath *out)
{
    WidePath folder;
    WidePath file;
    return is_whole(GetTempPathW(PATH_LENGTH, folder.text)) &&
           (GetTempFileNameW(folder.text, L"grz", 0, file.text) || windows_fail()) &&
           narrow(file.text, out);
}
