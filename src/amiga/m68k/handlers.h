/* Which sizes and addressing modes of each operation get a handler of their own. Part of core.h.
 *
 * A row is X(operation, sizes, modes, statement). The statement sees `core` and the constants `size` and `mode`. Every
 * handler adds to the time that it takes to compile the core, so modes that programs seldom use share the one for
 * EA_ANY, where `mode` is a variable. */
#pragma once

#include "base/compiler.h"

#if OPTIMISED_BUILD
#define FOR_SPEED(...) HANDLER(__VA_ARGS__)
#else
#define FOR_SPEED(...)
#endif

// clang-format off
#define ONLY_BYTE(MODES, ...) MODES(SIZE_BYTE, __VA_ARGS__)
#define ONLY_WORD(MODES, ...) MODES(SIZE_WORD, __VA_ARGS__)
#define BYTE_WORD(MODES, ...) MODES(SIZE_BYTE, __VA_ARGS__) MODES(SIZE_WORD, __VA_ARGS__)
#define WORD_LONG(MODES, ...) MODES(SIZE_WORD, __VA_ARGS__) MODES(SIZE_LONG, __VA_ARGS__)
#define ALL_SIZES(MODES, ...) MODES(SIZE_BYTE, __VA_ARGS__) WORD_LONG(MODES, __VA_ARGS__)

#define ONE_HANDLER(...) HANDLER(EA_ANY, __VA_ARGS__)
#define DATA_OR_ANY(...) FOR_SPEED(EA_DATA, __VA_ARGS__) ONE_HANDLER(__VA_ARGS__)
#define FEW_SOURCES(...) FOR_SPEED(EA_IMMEDIATE, __VA_ARGS__) DATA_OR_ANY(__VA_ARGS__)
#define SOURCES(...) \
    FOR_SPEED(EA_POSTINCREMENT, __VA_ARGS__) FOR_SPEED(EA_DISPLACED, __VA_ARGS__) FEW_SOURCES(__VA_ARGS__)
#define MANY_SOURCES(...) \
    FOR_SPEED(EA_INDIRECT, __VA_ARGS__) FOR_SPEED(EA_INDEXED, __VA_ARGS__) FOR_SPEED(EA_LONG, __VA_ARGS__) \
    FOR_SPEED(EA_PC_DISPLACED, __VA_ARGS__) SOURCES(__VA_ARGS__)
#define ADDRESS_SOURCES(...) FOR_SPEED(EA_ADDRESS, __VA_ARGS__) SOURCES(__VA_ARGS__)
#define MOST_SOURCES(...) FOR_SPEED(EA_ADDRESS, __VA_ARGS__) MANY_SOURCES(__VA_ARGS__)
#define MEMORY_TARGETS(...) \
    FOR_SPEED(EA_INDIRECT, __VA_ARGS__) FOR_SPEED(EA_POSTINCREMENT, __VA_ARGS__) \
    FOR_SPEED(EA_DISPLACED, __VA_ARGS__) ONE_HANDLER(__VA_ARGS__)
#define TARGETS(...) FOR_SPEED(EA_DATA, __VA_ARGS__) MEMORY_TARGETS(__VA_ARGS__)
#define VARIABLES(...) FOR_SPEED(EA_DISPLACED, __VA_ARGS__) FOR_SPEED(EA_LONG, __VA_ARGS__) DATA_OR_ANY(__VA_ARGS__)
#define QUICK_TARGETS(...) FOR_SPEED(EA_ADDRESS, __VA_ARGS__) VARIABLES(__VA_ARGS__)
#define CONTROL_MODES(...) \
    FOR_SPEED(EA_DISPLACED, __VA_ARGS__) FOR_SPEED(EA_LONG, __VA_ARGS__) FOR_SPEED(EA_PC_DISPLACED, __VA_ARGS__) \
    ONE_HANDLER(__VA_ARGS__)
#define SHIFT_COUNTS(...) HANDLER(EA_DATA, __VA_ARGS__) HANDLER(EA_IMMEDIATE, __VA_ARGS__)
#define DATA_OR_PREDECREMENT(...) HANDLER(EA_DATA, __VA_ARGS__) HANDLER(EA_PREDECREMENT, __VA_ARGS__)

#define FOR_EACH_OPERATION(X) \
    X(MOVE_TO_DATA,          ALL_SIZES, MOST_SOURCES,    move_to_register(core, EA_DATA, size, mode)) \
    X(MOVEA,                 WORD_LONG, MOST_SOURCES,    move_to_register(core, EA_ADDRESS, size, mode)) \
    X(MOVE_TO_INDIRECT,      ALL_SIZES, SOURCES,         move_to_memory(core, EA_INDIRECT, size, mode)) \
    X(MOVE_TO_POSTINCREMENT, ALL_SIZES, MANY_SOURCES,    move_to_memory(core, EA_POSTINCREMENT, size, mode)) \
    X(MOVE_TO_PREDECREMENT,  ALL_SIZES, DATA_OR_ANY,     move_to_predecrement(core, size, mode)) \
    X(MOVE_TO_DISPLACED,     ALL_SIZES, ADDRESS_SOURCES, move_to_memory(core, EA_DISPLACED, size, mode)) \
    X(MOVE_TO_INDEXED,       ALL_SIZES, DATA_OR_ANY,     move_to_memory(core, EA_INDEXED, size, mode)) \
    X(MOVE_TO_SHORT,         ALL_SIZES, ONE_HANDLER,     move_to_memory(core, EA_SHORT, size, mode)) \
    X(MOVE_TO_LONG,          ALL_SIZES, FEW_SOURCES,     move_to_memory(core, EA_LONG, size, mode)) \
    X(MOVEQ,                 ONLY_WORD, ONE_HANDLER,     move_quick(core)) \
    X(MOVEM_LOAD,            WORD_LONG, ONE_HANDLER,     load_multiple(core, size, mode)) \
    X(MOVEM_STORE,           WORD_LONG, ONE_HANDLER,     store_multiple(core, size, mode)) \
    X(MOVEP_LOAD,            WORD_LONG, ONE_HANDLER,     move_peripheral(core, false, size)) \
    X(MOVEP_STORE,           WORD_LONG, ONE_HANDLER,     move_peripheral(core, true, size)) \
    X(LEA,                   ONLY_WORD, CONTROL_MODES,   take_address(core, false, mode)) \
    X(PEA,                   ONLY_WORD, ONE_HANDLER,     take_address(core, true, mode)) \
    X(EXG,                   ONLY_WORD, ONE_HANDLER,     exchange(core)) \
    X(SWAP,                  ONLY_WORD, ONE_HANDLER,     swap_halves(core)) \
    X(EXT,                   WORD_LONG, ONE_HANDLER,     extend_sign(core, size)) \
    X(LINK,                  ONLY_WORD, ONE_HANDLER,     link_frame(core)) \
    X(UNLK,                  ONLY_WORD, ONE_HANDLER,     unlink_frame(core)) \
    X(ADD,                   ALL_SIZES, MANY_SOURCES,    combine_into_data(core, ALU_ADD, size, mode)) \
    X(SUB,                   ALL_SIZES, SOURCES,         combine_into_data(core, ALU_SUB, size, mode)) \
    X(AND,                   ALL_SIZES, SOURCES,         combine_into_data(core, ALU_AND, size, mode)) \
    X(OR,                    ALL_SIZES, SOURCES,         combine_into_data(core, ALU_OR, size, mode)) \
    X(CMP,                   ALL_SIZES, SOURCES,         combine_into_data(core, ALU_CMP, size, mode)) \
    X(ADD_TO_EA,             ALL_SIZES, MEMORY_TARGETS,  combine_data(core, ALU_ADD, size, mode)) \
    X(SUB_TO_EA,             ALL_SIZES, ONE_HANDLER,     combine_data(core, ALU_SUB, size, mode)) \
    X(AND_TO_EA,             ALL_SIZES, ONE_HANDLER,     combine_data(core, ALU_AND, size, mode)) \
    X(OR_TO_EA,              ALL_SIZES, MEMORY_TARGETS,  combine_data(core, ALU_OR, size, mode)) \
    X(EOR,                   ALL_SIZES, TARGETS,         combine_data(core, ALU_EOR, size, mode)) \
    X(ADDI,                  ALL_SIZES, DATA_OR_ANY,     combine_immediate(core, ALU_ADD, size, mode)) \
    X(SUBI,                  ALL_SIZES, DATA_OR_ANY,     combine_immediate(core, ALU_SUB, size, mode)) \
    X(ANDI,                  ALL_SIZES, DATA_OR_ANY,     combine_immediate(core, ALU_AND, size, mode)) \
    X(ORI,                   ALL_SIZES, DATA_OR_ANY,     combine_immediate(core, ALU_OR, size, mode)) \
    X(EORI,                  ALL_SIZES, DATA_OR_ANY,     combine_immediate(core, ALU_EOR, size, mode)) \
    X(CMPI,                  ALL_SIZES, VARIABLES,       compare_immediate(core, size, mode)) \
    X(ADDQ,                  ALL_SIZES, QUICK_TARGETS,   combine_quick(core, ALU_ADD, size, mode)) \
    X(SUBQ,                  ALL_SIZES, QUICK_TARGETS,   combine_quick(core, ALU_SUB, size, mode)) \
    X(ADDA,                  WORD_LONG, ADDRESS_SOURCES, combine_into_address(core, ALU_ADD, size, mode)) \
    X(SUBA,                  WORD_LONG, FEW_SOURCES,     combine_into_address(core, ALU_SUB, size, mode)) \
    X(CMPA,                  WORD_LONG, ADDRESS_SOURCES, combine_into_address(core, ALU_CMP, size, mode)) \
    X(CMPM,                  ALL_SIZES, ONE_HANDLER,     compare_memory(core, size)) \
    X(ADDX,                  ALL_SIZES, DATA_OR_PREDECREMENT, combine_extended(core, M68K_ADDX, size, mode)) \
    X(SUBX,                  ALL_SIZES, DATA_OR_PREDECREMENT, combine_extended(core, M68K_SUBX, size, mode)) \
    X(ABCD,                  ONLY_BYTE, DATA_OR_PREDECREMENT, combine_extended(core, M68K_ABCD, size, mode)) \
    X(SBCD,                  ONLY_BYTE, DATA_OR_PREDECREMENT, combine_extended(core, M68K_SBCD, size, mode)) \
    X(CLR,                   ALL_SIZES, TARGETS,         modify(core, M68K_CLR, size, mode)) \
    X(NEG,                   ALL_SIZES, DATA_OR_ANY,     modify(core, M68K_NEG, size, mode)) \
    X(NEGX,                  ALL_SIZES, ONE_HANDLER,     modify(core, M68K_NEGX, size, mode)) \
    X(NOT,                   ALL_SIZES, DATA_OR_ANY,     modify(core, M68K_NOT, size, mode)) \
    X(NBCD,                  ONLY_BYTE, ONE_HANDLER,     modify(core, M68K_NBCD, size, mode)) \
    X(SCC,                   ONLY_BYTE, DATA_OR_ANY,     modify(core, M68K_SCC, size, mode)) \
    X(MOVE_FROM_SR,          ONLY_WORD, ONE_HANDLER,     modify(core, M68K_MOVE_FROM_SR, size, mode)) \
    X(TST,                   ALL_SIZES, VARIABLES,       test_operand(core, size, mode)) \
    X(TAS,                   ONLY_BYTE, ONE_HANDLER,     test_and_set(core, mode)) \
    X(MULU,                  ONLY_WORD, FEW_SOURCES,     multiply(core, false, mode)) \
    X(MULS,                  ONLY_WORD, FEW_SOURCES,     multiply(core, true, mode)) \
    X(DIVU,                  ONLY_WORD, ONE_HANDLER,     divide(core, false, mode)) \
    X(DIVS,                  ONLY_WORD, ONE_HANDLER,     divide(core, true, mode)) \
    X(ASR,                   ALL_SIZES, SHIFT_COUNTS,    shift_data(core, M68K_ASR, size, mode)) \
    X(ASL,                   ALL_SIZES, SHIFT_COUNTS,    shift_data(core, M68K_ASL, size, mode)) \
    X(LSR,                   ALL_SIZES, SHIFT_COUNTS,    shift_data(core, M68K_LSR, size, mode)) \
    X(LSL,                   ALL_SIZES, SHIFT_COUNTS,    shift_data(core, M68K_LSL, size, mode)) \
    X(ROXR,                  ALL_SIZES, SHIFT_COUNTS,    shift_data(core, M68K_ROXR, size, mode)) \
    X(ROXL,                  ALL_SIZES, SHIFT_COUNTS,    shift_data(core, M68K_ROXL, size, mode)) \
    X(ROR,                   ALL_SIZES, SHIFT_COUNTS,    shift_data(core, M68K_ROR, size, mode)) \
    X(ROL,                   ALL_SIZES, SHIFT_COUNTS,    shift_data(core, M68K_ROL, size, mode)) \
    X(SHIFT_MEMORY,          ONLY_WORD, ONE_HANDLER,     shift_memory(core, mode)) \
    X(BTST,                  ONLY_BYTE, DATA_OR_ANY,     dynamic_bit(core, M68K_BTST, mode)) \
    X(BCHG,                  ONLY_BYTE, DATA_OR_ANY,     dynamic_bit(core, M68K_BCHG, mode)) \
    X(BCLR,                  ONLY_BYTE, DATA_OR_ANY,     dynamic_bit(core, M68K_BCLR, mode)) \
    X(BSET,                  ONLY_BYTE, TARGETS,         dynamic_bit(core, M68K_BSET, mode)) \
    X(BTST_STATIC,           ONLY_BYTE, VARIABLES,       static_bit(core, M68K_BTST, mode)) \
    X(BCHG_STATIC,           ONLY_BYTE, DATA_OR_ANY,     static_bit(core, M68K_BCHG, mode)) \
    X(BCLR_STATIC,           ONLY_BYTE, DATA_OR_ANY,     static_bit(core, M68K_BCLR, mode)) \
    X(BSET_STATIC,           ONLY_BYTE, DATA_OR_ANY,     static_bit(core, M68K_BSET, mode)) \
    X(BRA,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_T, size)) \
    X(BSR,                   BYTE_WORD, ONE_HANDLER,     branch_to_subroutine(core, size)) \
    X(BHI,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_HI, size)) \
    X(BLS,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_LS, size)) \
    X(BCC,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_CC, size)) \
    X(BCS,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_CS, size)) \
    X(BNE,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_NE, size)) \
    X(BEQ,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_EQ, size)) \
    X(BVC,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_VC, size)) \
    X(BVS,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_VS, size)) \
    X(BPL,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_PL, size)) \
    X(BMI,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_MI, size)) \
    X(BGE,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_GE, size)) \
    X(BLT,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_LT, size)) \
    X(BGT,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_GT, size)) \
    X(BLE,                   BYTE_WORD, ONE_HANDLER,     branch(core, CONDITION_LE, size)) \
    X(DBF,                   ONLY_WORD, ONE_HANDLER,     decrement_and_branch(core, CONDITION_F)) \
    X(DBCC,                  ONLY_WORD, ONE_HANDLER,     decrement_and_branch(core, condition_field(core->opcode))) \
    X(JMP,                   ONLY_WORD, ONE_HANDLER,     jump(core, jump_target(core, mode), core->start + 2)) \
    X(JSR,                   ONLY_WORD, CONTROL_MODES,   jump_to_subroutine(core, mode)) \
    X(RTS,                   ONLY_WORD, ONE_HANDLER,     return_from(core, M68K_RTS)) \
    X(RTR,                   ONLY_WORD, ONE_HANDLER,     return_from(core, M68K_RTR)) \
    X(RTE,                   ONLY_WORD, ONE_HANDLER,     return_from(core, M68K_RTE)) \
    X(NOP,                   ONLY_WORD, ONE_HANDLER,     prefetch(core)) \
    X(ANDI_TO_SR,            BYTE_WORD, ONE_HANDLER,     combine_into_status(core, ALU_AND, size)) \
    X(ORI_TO_SR,             BYTE_WORD, ONE_HANDLER,     combine_into_status(core, ALU_OR, size)) \
    X(EORI_TO_SR,            BYTE_WORD, ONE_HANDLER,     combine_into_status(core, ALU_EOR, size)) \
    X(MOVE_TO_SR,            BYTE_WORD, ONE_HANDLER,     move_to_status(core, size, mode)) \
    X(MOVE_TO_USP,           ONLY_WORD, ONE_HANDLER,     move_usp(core, true)) \
    X(MOVE_FROM_USP,         ONLY_WORD, ONE_HANDLER,     move_usp(core, false)) \
    X(CHK,                   ONLY_WORD, ONE_HANDLER,     check_bounds(core, mode)) \
    X(TRAP,                  ONLY_WORD, ONE_HANDLER,     trap(core, VECTOR_TRAP + core->opcode % 16, core->pc + 2)) \
    X(TRAPV,                 ONLY_WORD, ONE_HANDLER,     trap_on_overflow(core)) \
    X(RESET,                 ONLY_WORD, ONE_HANDLER,     reset_devices(core)) \
    X(STOP,                  ONLY_WORD, ONE_HANDLER,     stop_until_interrupt(core)) \
    X(LINE_A,                ONLY_WORD, ONE_HANDLER,     line_a(core)) \
    X(LINE_F,                ONLY_WORD, ONE_HANDLER,     trap(core, VECTOR_LINE_F, core->start)) \
    X(ILLEGAL,               ONLY_WORD, ONE_HANDLER,     trap(core, VECTOR_ILLEGAL, core->start))

/* Expands HANDLER(mode, size, operation, statement) for each handler. */
#define HANDLERS_OF(operation, SIZES, MODES, statement) SIZES(MODES, M68K_##operation, statement)
// clang-format on
