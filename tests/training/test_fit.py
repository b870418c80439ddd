"""The trainer against the brain's C code, on the samples of a simulated game."""

import unittest

import fit
import networks
import numpy as np
import samples
from case import ROOT, SHIPPED_WEIGHTS, run, temporary_folder


class Fitting(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.work = temporary_folder(cls.addClassCleanup)
        brains = "minrisk,gruwel,antigravity,meteor,gruweltje"
        run("outlast-sim", "--brains", brains, "--rounds", "2", "--record", cls.work)
        recording = next(cls.work.glob("*.battle.gz"))
        run("outlast-train", "--seats", "2", "--samples", cls.work, recording)

    def data(self, network):
        return samples.DataSet([self.work], network)

    def check_forecasts(self, folder, weights):
        for network in ("gun", "aim"):
            data = samples.DataSet([folder], network)
            batch = next(data.batches(200, held_out=False, seed=1))
            model = networks.load(weights, data.layout)
            log_odds, _ = networks.forecast(model, network, data.layout, batch)
            ours = networks.densities(log_odds, networks.true_bins(data.layout, batch), batch)
            self.assertGreater(batch["density"].max(), 1)
            np.testing.assert_allclose(ours, batch["density"], rtol=0.01, atol=1e-4)
        self.assertTrue(batch["outcomes"].any())

    def test_the_forecasts_are_those_of_the_c_code(self):
        self.check_forecasts(self.work, SHIPPED_WEIGHTS)

    def check_hazard(self, folder, weights):
        data = samples.DataSet([folder], "hazard")
        batch = next(data.batches(100, held_out=False))
        ours = networks.hazard(networks.load(weights, data.layout), batch)
        present = np.arange(ours.shape[1]) < batch["count"][:, None]
        taken, dealt, claims = np.moveaxis(batch["outputs"], -1, 0)
        dealt = dealt - np.log1p((np.exp(claims) * present).sum(-1, keepdims=True))
        np.testing.assert_allclose(ours[present], np.stack([taken, dealt], -1)[present], atol=1e-4)

    def check_migration(self, old):
        folder = temporary_folder(self.addCleanup)
        recording = next(self.work.glob("*.battle.gz"))
        run("outlast-train", "--seats", "2", "--weights", old, "--samples", folder, recording)
        self.check_forecasts(folder, old)
        self.check_hazard(folder, old)

    def test_outlast_2_weights_are_migrated_as_the_c_code_does_it(self):
        self.check_migration(ROOT / "tests/flagship/data/outlast-2.safetensors")

    def test_outlast_3_and_4_weights_are_migrated_as_the_c_code_does_it(self):
        for features, widths in {"outlast-3": [27, 32, 16], "outlast-4": [55, 64, 16]}.items():
            layout = self.data("hazard").layout | {"features": features}
            model = networks.load(SHIPPED_WEIGHTS, layout)
            model["hazard"] = networks.fresh_layers(widths, 1)
            old = self.work / f"{features}.safetensors"
            networks.save(old, model, layout)
            self.check_migration(old)

    def test_strong_and_ordinary_opponents_are_scored_apart(self):
        data = self.data("gun")
        data.held_out[:] = True
        model = networks.load(SHIPPED_WEIGHTS, data.layout)
        both = fit.score(data, model, ["gruwel", "minrisk"]).weights
        alike = fit.score(data, model, []).weights
        self.assertNotIn("log density, strong", alike)
        self.assertEqual(
            both["log density, strong"].sum() + both["log density, ordinary"].sum(),
            alike["log density, ordinary"].sum(),
        )

    def test_the_hazard_is_that_of_the_c_code(self):
        self.check_hazard(self.work, SHIPPED_WEIGHTS)

    def test_an_opponent_is_trained_on_or_held_out_and_never_both(self):
        data = self.data("gun")
        data.held_out = np.array([name == "gruwel" for name in data.names])
        for held_out in (False, True):
            met = {data.names[i] for b in data.batches(1, held_out) for i in b["opponent"]}
            self.assertEqual("gruwel" in met, held_out)
            self.assertEqual(len(met) == 1, held_out)

    def test_a_hazard_sample_is_fitted_only_to_the_enemies_on_its_side(self):
        data = self.data("hazard")
        data.held_out = np.array([name == "gruwel" for name in data.names])
        for held_out in (False, True):
            batch = next(data.batches(100, held_out, seed=1))
            unseen = data.held_out[batch["opponent"]] | data.held_out[batch["us"], None]
            other_side = unseen != held_out
            self.assertTrue(batch["inputs"][other_side].any())
            self.assertFalse(batch["exposure"][other_side].any())
            self.assertFalse(batch["damage"][other_side].any())
            self.assertTrue(batch["damage"][~other_side].any())

    def test_one_of_several_opponents_is_held_out_but_never_the_flagship(self):
        brains = ["antigravity", "gruwel", "gruweltje", "meteor", "minrisk"]
        self.assertEqual(len(samples.choose_held_out([*brains, "outlast"]) & set(brains)), 1)
        self.assertEqual(samples.choose_held_out(["gruwel", "outlast", "outlast (2)"]), set())

    def test_the_shipped_weights_ignore_the_spare_inputs(self):
        data = self.data("gun")
        self.assertFalse(data.used_inputs()[-1])
        shipped = networks.load(SHIPPED_WEIGHTS, data.layout)
        for network in ("gun", "aim"):
            self.assertFalse(shipped[network][0]["weight"][-1].any())

    def test_fitting_gains_on_a_held_out_opponent_and_resumes_to_the_same_weights(self):
        data = self.data("aim")
        data.held_out = np.array([name == "gruwel" for name in data.names])
        whole = fit.fit(data, None, 12, self.work / "whole")
        fresh = {name: networks.fresh_layers(data.layout["widths"][name], 1) for name in whole}
        batch = next(data.batches(40, held_out=True))
        before, after = (
            fit.aim_terms(model, data.layout, batch)["log density"].mean()
            for model in (fresh, whole)
        )
        self.assertGreater(after, before + 0.3)

        batches = data.batches

        def fail_in_the_fourth_epoch(size, held_out, seed):
            if seed == 3:
                raise InterruptedError
            return batches(size, held_out, seed)

        data.batches = fail_in_the_fourth_epoch
        self.assertRaises(InterruptedError, fit.fit, data, None, 12, self.work / "cut")
        seeds = []
        data.batches = lambda size, held_out, seed: (
            seeds.append(seed) or batches(size, held_out, seed)
        )
        resumed = fit.fit(data, None, 12, self.work / "cut")
        self.assertEqual(seeds[0], 3)
        np.testing.assert_allclose(
            resumed["aim"][0]["weight"], whole["aim"][0]["weight"], atol=1e-6
        )
