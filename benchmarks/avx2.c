/* Makes an x86 processor look like one with AVX2 and no AVX-512, VNNI or AMX, to every library.

       cc -O2 -shared -fPIC benchmarks/avx2.c -o /tmp/avx2.so
       LD_PRELOAD=/tmp/avx2.so python benchmarks/video_speed.py DATA

   ONNX Runtime has no setting for this. So Linux is asked to trap the CPUID instruction, which
   needs the flag cpuid_fault in /proc/cpuinfo. Give pytest `-p no:faulthandler`. */

#define _GNU_SOURCE
#include <asm/prctl.h>
#include <cpuid.h>
#include <signal.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

/* Bits of leaf 7, from Intel's manual. */
static const unsigned AVX512_EBX = 0xdc230000, AVX512_ECX = 0x5842, AVX512_AMX_EDX = 0x3c0010c;

static long allow_cpuid(int allowed) { return syscall(SYS_arch_prctl, ARCH_SET_CPUID, allowed); }

static void answer(int number, siginfo_t *info, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    const unsigned char *code = (const unsigned char *)registers[REG_RIP];
    if (info->si_code != SI_KERNEL || code[0] != 0x0f || code[1] != 0xa2) {
        signal(number, SIG_DFL); /* a real fault */
        raise(number);
        return;
    }
    unsigned leaf = registers[REG_RAX], part = registers[REG_RCX], a, b, c, d;
    allow_cpuid(1);
    __cpuid_count(leaf, part, a, b, c, d);
    allow_cpuid(0);
    if (leaf == 7 && part == 0) b &= ~AVX512_EBX, c &= ~AVX512_ECX, d &= ~AVX512_AMX_EDX;
    if (leaf == 7 && part == 1) a = d = 0; /* AVX-VNNI, bfloat16, AVX10 and later */
    registers[REG_RAX] = a, registers[REG_RBX] = b, registers[REG_RCX] = c, registers[REG_RDX] = d;
    registers[REG_RIP] += 2;
}

__attribute__((constructor)) static void start(void) {
    struct sigaction action = {.sa_sigaction = answer, .sa_flags = SA_SIGINFO};
    sigaction(SIGSEGV, &action, NULL);
    if (allow_cpuid(0)) {
        perror("This processor cannot trap CPUID");
        _exit(1);
    }
}
