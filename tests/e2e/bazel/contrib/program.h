#define SPELL_WORD(word) #word
#define SPELL(macro) SPELL_WORD(macro)
