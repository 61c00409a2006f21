# Sourced by the tests in this folder: builds ./solver and keeps every job on this machine.

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

# Plain TCP over the loopback interface, whatever network hardware is present.
export OMPI_MCA_pml=ob1 OMPI_MCA_osc=^ucx OMPI_MCA_btl=self,tcp
export OMPI_MCA_btl_tcp_if_include=lo PMIX_MCA_ptl_base_if_include=lo
case $(mpirun --version) in
*"(Open MPI) 4."*)
    export OMPI_MCA_oob_tcp_if_include=lo
    ;;
*)
    # Open MPI 5 accepts loopback only where there is no other interface, as in a
    # container without a network. Anywhere else, skip the test.
    export PRTE_MCA_prte_if_include=lo
    mpirun -np 1 true || exit 77
    ;;
esac

# One process more than this machine has CPUs.
NP=$(($(nproc --all) + 1))
export NP

# Lets "-np 2" start on a machine with one core.
allow_oversubscription() {
    export OMPI_MCA_rmaps_base_oversubscribe=1
    export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
}

mpicc solver.c -o solver
