#include "machine/library_names.h"

#include <glib.h>
#include <string.h>

enum { VECTOR_SIZE = 6 };

/* Each name is 6 bytes on from the one before. */
#define AT(offset) [(offset) / VECTOR_SIZE] =

// clang-format off
static const char *const exec[] = {
    AT(30) "Supervisor", "ExitIntr", "Schedule", "Reschedule", "Switch", "Dispatch", "Exception", "InitCode",
    "InitStruct", "MakeLibrary", "MakeFunctions", "FindResident", "InitResident", "Alert", "Debug", "Disable", "Enable",
    "Forbid", "Permit", "SetSR", "SuperState", "UserState", "SetIntVector", "AddIntServer", "RemIntServer", "Cause",
    "Allocate", "Deallocate", "AllocMem", "AllocAbs", "FreeMem", "AvailMem", "AllocEntry", "FreeEntry", "Insert",
    "AddHead", "AddTail", "Remove", "RemHead", "RemTail", "Enqueue", "FindName", "AddTask", "RemTask", "FindTask",
    "SetTaskPri", "SetSignal", "SetExcept", "Wait", "Signal", "AllocSignal", "FreeSignal", "AllocTrap", "FreeTrap",
    "AddPort", "RemPort", "PutMsg", "GetMsg", "ReplyMsg", "WaitPort", "FindPort", "AddLibrary", "RemLibrary",
    "OldOpenLibrary", "CloseLibrary", "SetFunction", "SumLibrary", "AddDevice", "RemDevice", "OpenDevice",
    "CloseDevice", "DoIO", "SendIO", "CheckIO", "WaitIO", "AbortIO", "AddResource", "RemResource", "OpenResource",
    "RawIOInit", "RawMayGetChar", "RawPutChar", "RawDoFmt", "GetCC", "TypeOfMem", "Procure", "Vacate", "OpenLibrary",
    "InitSemaphore", "ObtainSemaphore", "ReleaseSemaphore", "AttemptSemaphore", "ObtainSemaphoreList",
    "ReleaseSemaphoreList", "FindSemaphore", "AddSemaphore", "RemSemaphore", "SumKickData", "AddMemList", "CopyMem",
    "CopyMemQuick", "CacheClearU", "CacheClearE", "CacheControl", "CreateIORequest", "DeleteIORequest", "CreateMsgPort",
    "DeleteMsgPort", "ObtainSemaphoreShared", "AllocVec", "FreeVec", "CreatePool", "DeletePool", "AllocPooled",
    "FreePooled", "AttemptSemaphoreShared", "ColdReboot", "StackSwap",
};

static const char *const graphics[] = {
    AT(30) "BltBitMap", "BltTemplate", "ClearEOL", "ClearScreen", "TextLength", "Text", "SetFont", "OpenFont",
    "CloseFont", "AskSoftStyle", "SetSoftStyle", "AddBob", "AddVSprite", "DoCollision", "DrawGList", "InitGels",
    "InitMasks", "RemIBob", "RemVSprite", "SetCollision", "SortGList", "AddAnimOb", "Animate", "GetGBuffers",
    "InitGMasks", "DrawEllipse", "AreaEllipse", "LoadRGB4", "InitRastPort", "InitVPort", "MrgCop", "MakeVPort",
    "LoadView", "WaitBlit", "SetRast", "Move", "Draw", "AreaMove", "AreaDraw", "AreaEnd", "WaitTOF", "QBlit",
    "InitArea", "SetRGB4", "QBSBlit", "BltClear", "RectFill", "BltPattern", "ReadPixel", "WritePixel", "Flood",
    "PolyDraw", "SetAPen", "SetBPen", "SetDrMd", "InitView", "CBump", "CMove", "CWait", "VBeamPos", "InitBitMap",
    "ScrollRaster", "WaitBOVP", "GetSprite", "FreeSprite", "ChangeSprite", "MoveSprite", "LockLayerRom",
    "UnlockLayerRom", "SyncSBitMap", "CopySBitMap", "OwnBlitter", "DisownBlitter", "InitTmpRas", "AskFont", "AddFont",
    "RemFont", "AllocRaster", "FreeRaster", "AndRectRegion", "OrRectRegion", "NewRegion", "ClearRectRegion",
    "ClearRegion", "DisposeRegion", "FreeVPortCopLists", "FreeCopList", "ClipBlit", "XorRectRegion", "FreeCprList",
    "GetColorMap", "FreeColorMap", "GetRGB4", "ScrollVPort", "UCopperListInit", "FreeGBuffers", "BltBitMapRastPort",
    "OrRegionRegion", "XorRegionRegion", "AndRegionRegion", "SetRGB4CM", "BltMaskBitMapRastPort",
    AT(654) "AttemptLockLayerRom",
    AT(708) "VideoControl",
    AT(756) "GetDisplayInfoData",
    AT(792) "GetVPModeID", "ModeNotAvailable",
    AT(852) "SetRGB32",
    AT(882) "LoadRGB32", "SetChipRev",
    AT(918) "AllocBitMap", "FreeBitMap",
    AT(1056) "WriteChunkyPixels",
};

static const char *const dos[] = {
    AT(30) "Open", "Close", "Read", "Write", "Input", "Output", "Seek", "DeleteFile", "Rename", "Lock", "UnLock",
    "DupLock", "Examine", "ExNext", "Info", "CreateDir", "CurrentDir", "IoErr", "CreateProc", "Exit", "LoadSeg",
    "UnLoadSeg",
    AT(174) "DeviceProc", "SetComment", "SetProtection", "DateStamp", "Delay", "WaitForChar", "ParentDir",
    "IsInteractive", "Execute", "AllocDosObject", "FreeDosObject",
    AT(306) "FGetC", "FPutC", "UnGetC", "FRead", "FWrite", "FGets", "FPuts", "VFWritef", "VFPrintf", "Flush", "SetVBuf",
    "DupLockFromFH", "OpenFromLock", "ParentOfFH", "ExamineFH", "SetFileDate", "NameFromLock", "NameFromFH",
    AT(462) "SetIoErr", "Fault", "PrintFault",
    AT(492) "Cli", "CreateNewProc", "RunCommand",
    AT(534) "GetArgStr",
    AT(594) "SetProgramDir", "GetProgramDir", "SystemTagList",
    AT(798) "ReadArgs",
    AT(858) "FreeArgs",
    AT(870) "FilePart", "PathPart", "AddPart",
    AT(900) "SetVar", "GetVar",
    AT(942) "WriteChars", "PutStr", "VPrintf",
};

static const char *const intuition[] = {
    AT(30) "OpenIntuition", "Intuition", "AddGadget", "ClearDMRequest", "ClearMenuStrip", "ClearPointer", "CloseScreen",
    "CloseWindow", "CloseWorkBench", "CurrentTime", "DisplayAlert", "DisplayBeep", "DoubleClick", "DrawBorder",
    "DrawImage", "EndRequest", "GetDefPrefs", "GetPrefs", "InitRequester", "ItemAddress", "ModifyIDCMP", "ModifyProp",
    "MoveScreen", "MoveWindow", "OffGadget", "OffMenu", "OnGadget", "OnMenu", "OpenScreen", "OpenWindow",
    "OpenWorkBench", "PrintIText", "RefreshGadgets", "RemoveGadget", "ReportMouse", "Request", "ScreenToBack",
    "ScreenToFront", "SetDMRequest", "SetMenuStrip", "SetPointer", "SetWindowTitles", "ShowTitle", "SizeWindow",
    "ViewAddress", "ViewPortAddress", "WindowToBack", "WindowToFront", "WindowLimits", "SetPrefs", "IntuiTextLength",
    "WBenchToBack", "WBenchToFront", "AutoRequest", "BeginRefresh", "BuildSysRequest", "EndRefresh", "FreeSysRequest",
    "MakeScreen", "RemakeDisplay", "RethinkDisplay", "AllocRemember", "AlohaWorkbench", "FreeRemember", "LockIBase",
    "UnlockIBase", "GetScreenData", "RefreshGList", "AddGList", "RemoveGList", "ActivateWindow", "RefreshWindowFrame",
    "ActivateGadget", "NewModifyProp",
    AT(510) "LockPubScreen", "UnlockPubScreen",
    AT(588) "EasyRequestArgs",
    AT(606) "OpenWindowTagList", "OpenScreenTagList",
};

static const char *const cia[] = {
    AT(6) "AddICRVector", "RemICRVector", "AbleICR", "SetICR",
};
// clang-format on

const char *library_function_name(const char *library, unsigned offset)
{
    static const struct {
        const char *name;
        const char *const *functions;
        size_t count;
    } libraries[] = {
        {"exec.library", exec, G_N_ELEMENTS(exec)}, {"graphics.library", graphics, G_N_ELEMENTS(graphics)},
        {"dos.library", dos, G_N_ELEMENTS(dos)},    {"intuition.library", intuition, G_N_ELEMENTS(intuition)},
        {"ciaa.resource", cia, G_N_ELEMENTS(cia)},  {"ciab.resource", cia, G_N_ELEMENTS(cia)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++)
        if (!strcmp(libraries[i].name, library) && offset / VECTOR_SIZE < libraries[i].count)
            return libraries[i].functions[offset / VECTOR_SIZE];
    return NULL;
}
