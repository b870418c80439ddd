"""Runs on one machine keep their timed battles off each other's cores."""

import os
import sys
import unittest

from case import DUEL, PATIENT, Case, wait_for


@unittest.skipUnless(sys.platform == "linux", "only Linux reserves cores")
class Cores(Case):
    def start_on_one_core(self, *arguments):
        core = {min(os.sched_getaffinity(0))}
        return self.start(
            *DUEL, *PATIENT, *arguments, preexec_fn=lambda: os.sched_setaffinity(0, core)
        )

    def test_a_run_waits_for_a_core_unless_it_needs_none_or_is_told_not_to(self):
        holder = self.start_on_one_core("--timeout", "100000", self.make_faulty_bot("Slow", "hang"))
        wait_for(lambda: len(self.survivors()) > 2)  # the run, its battle and a program of that
        guest = self.make_real_bot("Guest")
        waiter, quitter = self.start_on_one_core(guest), self.start_on_one_core(guest)
        for run in (waiter, quitter):
            self.read_until(run, "Waiting for cores")
        for arguments in (["meteor"], ["--jobs", "1", guest]):
            self.assertEqual(self.start_on_one_core(*arguments).wait(), 0)
        quitter.terminate()
        self.assertEqual(quitter.wait(), 143)
        self.assertIsNone(waiter.poll())

        holder.terminate()
        holder.wait()
        self.assertIn("Guest", self.finish(waiter, 0)[0])
