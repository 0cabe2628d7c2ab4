#define FIRST_KERNEL OldName
