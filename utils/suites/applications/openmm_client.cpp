// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// usage: client cutoff|pme OUTPUT [OPENCL-PLUGIN]
/// Writes the forces on pairs of bonded ions, after a few steps.

#include <OpenMM.h>
#include <cmath>
#include <fstream>

using namespace OpenMM;

int main(int Count, char **Words) {
  constexpr int Side = 4;
  constexpr double Spacing = 0.5, Box = Side * Spacing;
  System Ions;
  Ions.setDefaultPeriodicBoxVectors({Box, 0, 0}, {0, Box, 0}, {0, 0, Box});
  auto *Pairs = new NonbondedForce;
  auto *Bonds = new HarmonicBondForce;
  Ions.addForce(Pairs);
  Ions.addForce(Bonds);
  Pairs->setNonbondedMethod(std::string(Words[1]) == "pme"
                                ? NonbondedForce::PME
                                : NonbondedForce::CutoffPeriodic);
  Pairs->setCutoffDistance(0.9);
  Pairs->setPMEParameters(3, 16, 16, 16);

  std::vector<Vec3> Places;
  for (int N = 0; N != Side * Side * Side; ++N) {
    Ions.addParticle(20);
    Pairs->addParticle(N % 2 ? 0.5 : -0.5, 0.3, 0.5);
    int Row = N / Side, Layer = Row / Side;
    Vec3 Cell(N % Side, Row % Side, Layer);
    Vec3 Shift(std::sin(N), std::sin(2 * N), std::sin(3 * N));
    Places.push_back(Cell * Spacing + Shift * 0.05);
    if (N % 2)
      Bonds->addBond(N - 1, N, 0.45, 1000);
  }

  if (Count > 3)
    Platform::loadPluginLibrary(Words[3]);
  VerletIntegrator Steps(0.002);
  Context Run(Ions, Steps,
              Platform::getPlatformByName(Count > 3 ? "OpenCL" : "Reference"));
  Run.setPositions(Places);
  Steps.step(3);
  std::ofstream Output(Words[2], std::ios::binary);
  State Last = Run.getState(State::Forces);
  for (const Vec3 &Force : Last.getForces())
    Output.write(reinterpret_cast<const char *>(&Force), sizeof(Force));
}
