#define KERNEL OldName
